import type { CheckedLayer } from "../../format/read.js";
import type { Memory } from "../../kernel/memory.js";
import type { Columns } from "./columns.js";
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

/** Calls the hooks of one layer's script behaviours. */
export class ScriptRunner {
  readonly #scripts: Scripts;
  readonly #uses: { hooks: ScriptBehavior["hooks"]; settings: Record<string, unknown> }[];
  readonly #memory: Memory;
  readonly #columns: Columns;
  readonly #names: Record<string, string>;
  readonly #range = { start: 0, end: 0 };
  #views: ScriptColumns | undefined;
  #version = -1;

  /** `names` gives, for each view, the name of its column. */
  constructor(
    scripts: Scripts,
    layer: CheckedLayer,
    memory: Memory,
    columns: Columns,
    names: Record<string, string>,
  ) {
    this.#scripts = scripts;
    this.#memory = memory;
    this.#columns = columns;
    this.#names = names;
    this.#uses = layer.scripts.flatMap((settings) =>
      scripts.defined.filter(({ type }) => type === settings.type).map(({ hooks }) => ({ hooks, settings })),
    );
  }

  /** `hook` is 0 for `onSpawn` and 1 for `onUpdate`. */
  run(hook: number, start: number, end: number): void {
    const scripts = this.#scripts;
    scripts.isRunning = true;
    for (let index = 0; index < this.#uses.length; index++) {
      const { hooks, settings } = this.#uses[index];
      const call = hooks[hook];
      this.#range.start = start;
      this.#range.end = end;
      try {
        call?.(this.#currentViews(), this.#range, settings);
      } catch (error) {
        // A replay may take thousands of steps, and the first error says it all.
        if (scripts.errors.length === 0) scripts.errors.push(error);
      }
    }
    scripts.isRunning = false;
  }

  #currentViews(): ScriptColumns {
    const columns = this.#columns;
    if (this.#views && this.#version === columns.version && this.#views.id.length > 0) return this.#views;
    const views = Object.entries(this.#names).map(([name, column]) => [
      name,
      this.#memory.floats(columns.addressOf(column), columns.capacity),
    ]);
    const id = new Uint32Array(this.#memory.u8.buffer, columns.addressOf("id"), columns.capacity);
    this.#version = columns.version;
    return (this.#views = Object.freeze({ ...Object.fromEntries(views), id }) as ScriptColumns);
  }
}
