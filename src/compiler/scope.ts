import { pathTo } from "../format/error.js";
import { Expression } from "../format/expression/expression.js";
import type { ColorValue, Value, Vector } from "../format/generated/checked.js";
import { largest, outcomes, parseColor, smallest } from "../format/values.js";
import { least, lerp, roundDown } from "./arithmetic.js";
import { evaluate, evaluateColor, type Names } from "./expressions.js";
import { drawFor } from "./salt.js";
import { pickRow, weighRows } from "./tables.js";
import { gather, integer, type Term } from "./terms.js";
import type { Vec } from "./vectors.js";

/**
 * Turns the values at one place in an effect into terms. A draw is a hash of the particle's key and the
 * value's path, so it is the same in every program, and editing one value leaves the others' draws alone.
 */
export class Scope {
  readonly key: Term;
  readonly path: string;
  readonly #names: Names;
  /** By path, the addresses of numbers that may change while the program is in use. */
  readonly #live: ReadonlyMap<string, number> | undefined;

  constructor(key: Term, names: Names, path = "", live?: ReadonlyMap<string, number>) {
    this.key = key;
    this.#names = names;
    this.path = path;
    this.#live = live;
  }

  at(name: string): Scope {
    return new Scope(this.key, this.#names, pathTo(this.path, name), this.#live);
  }

  /** Uniform in [0, 1). */
  random(name: string): Term {
    return drawFor(this.key, pathTo(this.path, name));
  }

  value(name: string, value: Value): Term {
    if (value instanceof Expression) return evaluate(value, this.#names, pathTo(this.path, name));
    const address = this.#live?.get(pathTo(this.path, name));
    if (address !== undefined) return gather(integer(address), 0);
    return this.#draw(name, value, (literal: number) => [literal])[0];
  }

  /** A range includes both its ends. */
  wholeValue(name: string, value: Value): Term {
    if (!Array.isArray(value)) return this.value(name, value);
    return least(roundDown(this.value(name, [smallest(value), largest(value) + 1])), largest(value));
  }

  vector(name: string, { x, y, z }: Vector): Vec {
    const scope = this.at(name);
    return [scope.value("x", x), scope.value("y", y), scope.value("z", z)];
  }

  /** Red, green, blue and alpha, from one draw. */
  color(name: string, value: ColorValue): Term[] {
    if (value instanceof Expression) return evaluateColor(value, this.#names, pathTo(this.path, name));
    return this.#draw(name, value, parseColor);
  }

  #draw<Literal>(
    name: string,
    value: Literal | Literal[] | { pick: Literal[] },
    partsOf: (literal: Literal) => number[],
  ): Term[] {
    const options = outcomes<Literal>(value).map(partsOf);
    const [first] = options;
    if (options.length === 1) return first;
    const share = this.random(name);
    if (Array.isArray(value)) return first.map((from, part) => lerp(from, options[1][part], share));
    const picked = pickRow(
      weighRows(
        options.flatMap((parts) => [1, ...parts]),
        first.length + 1,
      ),
      share,
    );
    return first.map((shared, part) =>
      options.every((parts) => parts[part] === shared) ? shared : picked(part),
    );
  }
}
