import type { CheckedLayer } from "../../format/read.js";
import { ID_SLOT, Pool } from "../../kernel/generated/abi.js";
import type { Memory } from "../../kernel/memory.js";
import type { ScriptBehavior, ScriptColumns } from "../script-behavior.js";

/** The script behaviours of one world. */
export class Scripts {
  readonly defined: readonly ScriptBehavior[];
  /** True during a hook, when the kernel is in the middle of a step. */
  isRunning = false;
  /** What hooks have thrown. An error must not unwind the kernel, so it waits for the end of the update. */
  readonly errors: unknown[] = [];

  constructor(defined: readonly ScriptBehavior[]) {
    this.defined = defined;
  }
}

/** Views of one table of columns, and what they were made from. */
interface Views {
  columns: ScriptColumns;
  addresses: number[];
}

/** Calls the hooks of one layer's script behaviours. */
export class ScriptRunner {
  readonly #scripts: Scripts;
  readonly #uses: { hooks: ScriptBehavior["hooks"]; settings: Record<string, unknown> }[];
  readonly #memory: Memory;
  readonly #slots: readonly [name: string, slot: number][];
  readonly #range = { start: 0, end: 0 };
  /** Of the pool's own table, and of the one in which the kernel stages particles. */
  readonly #views: (Views | undefined)[] = [undefined, undefined];

  constructor(scripts: Scripts, layer: CheckedLayer, memory: Memory, slots: readonly [string, number][]) {
    this.#scripts = scripts;
    this.#memory = memory;
    this.#slots = [...slots, ["id", ID_SLOT]];
    this.#uses = layer.scripts.flatMap((settings) =>
      scripts.defined.filter(({ type }) => type === settings.type).map(({ hooks }) => ({ hooks, settings })),
    );
  }

  /** `hook` is 0 for `onSpawn` and 1 for `onUpdate`. */
  readonly run = (
    pool: number,
    hook: number,
    table: number,
    lanes: number,
    start: number,
    end: number,
  ): void => {
    const scripts = this.#scripts;
    const which = Number(table !== this.#memory.int(pool + Pool.columns));
    scripts.isRunning = true;
    for (let index = 0; index < this.#uses.length; index++) {
      const { hooks, settings } = this.#uses[index];
      const call = hooks[hook];
      this.#range.start = start;
      this.#range.end = end;
      try {
        call?.(this.#viewsOf(which, table, lanes), this.#range, settings);
      } catch (error) {
        // A replay may take thousands of steps, and the first error says it all.
        if (scripts.errors.length === 0) scripts.errors.push(error);
      }
    }
    scripts.isRunning = false;
  };

  #areCurrent({ columns, addresses }: Views, table: number, lanes: number): boolean {
    for (let index = 0; index < addresses.length; index++) {
      if (addresses[index] !== this.#memory.int(table + 4 * this.#slots[index][1])) return false;
    }
    return columns.id.length === lanes;
  }

  #viewsOf(which: number, table: number, lanes: number): ScriptColumns {
    const known = this.#views[which];
    if (known && this.#areCurrent(known, table, lanes)) return known.columns;
    const addresses = this.#slots.map(([, slot]) => this.#memory.int(table + 4 * slot));
    const { buffer } = this.#memory.u8;
    const views = this.#slots.map(([name], index) => [
      name,
      name === "id"
        ? new Uint32Array(buffer, addresses[index], lanes)
        : this.#memory.floats(addresses[index], lanes),
    ]);
    const columns = Object.freeze(Object.fromEntries(views)) as ScriptColumns;
    this.#views[which] = { columns, addresses };
    return columns;
  }
}
