import { pathTo } from "../format/error.js";
import { Expression } from "../format/expression/expression.js";
import type { ColorValue, Value, Vector } from "../format/generated/checked.js";
import { outcomes, parseColor } from "../format/values.js";
import { evaluate, evaluateColor, type Names } from "./expressions.js";
import { add, below, choose, least, lerp, most, roundDown } from "./ir/arithmetic.js";
import type { Term } from "./ir/graph.js";
import { drawFor } from "./ir/salt.js";
import { pickRow, weighRows } from "./ir/tables.js";
import { perAxis, type Vec } from "./ir/vectors.js";

/** Where the values of a scope come from. */
export interface Source {
  /** What a particle's draws depend on. */
  key(): Term;
  names: Names;
  /** For numbers that may change while the program is in use: the one at this path, if it is such. */
  numberAt?(path: string): Term | undefined;
  /** For positions in world coordinates: what shifts of the origin have added to this component, at this path. */
  shiftAt?(path: string, axis: number, component: Value): Term;
}

/**
 * Turns the values at one place in an effect into terms. A draw is a hash of the particle's key and the
 * value's path, so it is the same in every program, and editing one value leaves the others' draws alone.
 */
export class Scope {
  readonly source: Source;
  readonly path: string;

  constructor(source: Source, path = "") {
    this.source = source;
    this.path = path;
  }

  at(name: string): Scope {
    return new Scope(this.source, pathTo(this.path, name));
  }

  /** The same, with `read` saying what the names of its expressions stand for. `usual` gives their term in this one. */
  withReader(read: (name: string, channel: number, usual: () => Term) => Term): Scope {
    const { names } = this.source;
    const reader: Names["read"] = (name, channel, fail) =>
      read(name, channel, () => names.read(name, channel, fail));
    return new Scope({ ...this.source, names: { ...names, read: reader } }, this.path);
  }

  /** The same, with one name standing for another term. */
  withName(replaced: string, term: (usual: () => Term) => Term): Scope {
    return this.withReader((name, _, usual) => (name === replaced ? term(usual) : usual()));
  }

  /** Uniform in [0, 1). */
  random(name: string): Term {
    return drawFor(this.source.key(), pathTo(this.path, name));
  }

  value(name: string, value: Value): Term {
    if (typeof value === "number") return this.source.numberAt?.(pathTo(this.path, name)) ?? value;
    return this.#draw(
      name,
      outcomes(value).map((item) => [this.#number(name, item)]),
      value,
    )[0];
  }

  /** A range includes both its ends. */
  wholeValue(name: string, value: Value): Term {
    if (!Array.isArray(value)) return this.value(name, value);
    const [first, second] = value.map((end) => this.#number(name, end));
    const highest = most(first, second);
    return least(roundDown(lerp(least(first, second), add(highest, 1), this.random(name))), highest);
  }

  vector(name: string, { x, y, z }: Vector): Vec {
    const scope = this.at(name);
    return [scope.value("x", x), scope.value("y", y), scope.value("z", z)];
  }

  /** The vector `position`, which follows the origin where it is in world coordinates. */
  position(position: Vector = { x: 0, y: 0, z: 0 }): Vec {
    const given = this.vector("position", position);
    const { source, path } = this;
    return perAxis((axis) => {
      const name = (["x", "y", "z"] as const)[axis];
      return add(given[axis], source.shiftAt?.(pathTo(path, `position.${name}`), axis, position[name]) ?? 0);
    });
  }

  /** Red, green, blue and alpha, from one draw. */
  color(name: string, value: ColorValue): Term[] {
    const options = outcomes(value).map((item) =>
      item instanceof Expression
        ? evaluateColor(item, this.source.names, pathTo(this.path, name))
        : parseColor(item),
    );
    return this.#draw(name, options, value);
  }

  #number(name: string, item: number | Expression): Term {
    return item instanceof Expression ? evaluate(item, this.source.names, pathTo(this.path, name)) : item;
  }

  /** Each option is a list of parts, which one draw blends for a range, and picks among otherwise. */
  #draw(name: string, options: Term[][], value: unknown): Term[] {
    const [first] = options;
    if (options.length === 1) return first;
    const share = this.random(name);
    if (Array.isArray(value)) return first.map((from, part) => lerp(from, options[1][part], share));
    const numbers = options.flatMap((parts) => [
      1,
      ...parts.map((part) => (typeof part === "number" ? part : 0)),
    ]);
    const rows = weighRows(Float32Array.from(numbers), first.length + 1);
    const field = pickRow(rows, share);
    const bound = (row: number): number =>
      row < 0 ? 0 : row === options.length - 1 ? 2 : rows.table[row * (first.length + 1)];
    // The table holds the literals, and a param takes the place of its row.
    return first.map((shared, part) =>
      options.every((parts) => parts[part] === shared)
        ? shared
        : options.reduce<Term>((picked, parts, row) => {
            if (typeof parts[part] === "number") return picked;
            return choose(
              below(share, bound(row - 1)),
              picked,
              choose(below(share, bound(row)), parts[part], picked),
            );
          }, field(part)),
    );
  }
}
