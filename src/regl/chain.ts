import type { Texture2D } from "regl";
import { refuse } from "../world/arguments.js";
import { watchFilter } from "./filter-list.js";
import type { Filter, FilterContext, FilterPass, FilterTarget, TargetOptions, Uniform } from "./filter.js";
import type { Screen, ScreenPass } from "./screen.js";
import { Target } from "./target.js";

type PerFilter = "picture" | "depth" | "createTarget" | "createPass";

/** The part of the context that is the same for all the filters of a stage. */
export type SharedContext = Omit<FilterContext, PerFilter>;

/** A filter on one stage, with the targets and passes that it has created there. */
class FilterInstance {
  readonly filter: Filter;
  readonly context: FilterContext;
  isSetUp = false;
  isSized = false;
  readonly #targets: Target[] = [];
  readonly #passes: ScreenPass<unknown>[] = [];
  readonly #unwatch: () => void;

  constructor(filter: Filter, shared: SharedContext, screen: Screen, onChange: () => void) {
    this.filter = filter;
    this.#unwatch = watchFilter(filter, onChange);
    const own: Pick<FilterContext, PerFilter> = {
      get picture(): FilterTarget {
        return screen.current();
      },
      get depth(): Texture2D | null {
        return screen.current() && screen.scene.depth;
      },
      createTarget: (options?: TargetOptions): FilterTarget => {
        const target = screen.createTarget(options);
        this.#targets.push(target);
        return target;
      },
      createPass: <Uniforms extends Record<string, Uniform>>(
        glsl: string,
        uniforms = {} as Uniforms,
      ): FilterPass<Uniforms> => {
        const pass = screen.createPass(glsl, uniforms);
        this.#passes.push(pass);
        return pass;
      },
    };
    this.context = Object.setPrototypeOf(own, shared) as FilterContext;
  }

  prepare(): void {
    if (!this.isSetUp) {
      try {
        this.filter.setup?.(this.context);
      } catch (error) {
        this.#free();
        throw error;
      }
      this.isSetUp = true;
    }
    if (!this.isSized) this.filter.resize?.(this.context);
    this.isSized = true;
  }

  release(): void {
    for (let index = 0; index < this.#targets.length; index++) this.#targets[index].release();
  }

  reserve(): void {
    for (const target of this.#targets) void target.framebuffer;
  }

  destroy(): void {
    this.#unwatch();
    try {
      if (this.isSetUp) this.filter.dispose?.(this.context);
    } finally {
      this.#free();
    }
  }

  #free(): void {
    for (const target of this.#targets.splice(0)) target.release();
    for (const pass of this.#passes.splice(0)) pass.destroy();
  }
}

export function checkTarget(what: string, target: unknown): asserts target is Target {
  if (!(target instanceof Target)) refuse(what, "a result of createTarget()", target);
}

/** Runs a stage's filters with one regl. */
export class FilterChain {
  /** Whether a filter of this frame works on the image, which must then be drawn off the screen. */
  needsImage = false;
  /** For how many seconds the filters go on changing a still scene. */
  linger = 0;
  readonly #shared: SharedContext;
  readonly #screen: Screen;
  readonly #onChange: () => void;
  readonly #instances: FilterInstance[] = [];
  readonly #active: FilterInstance[] = [];

  constructor(shared: SharedContext, screen: Screen, onChange: () => void) {
    this.#shared = shared;
    this.#screen = screen;
    this.#onChange = onChange;
  }

  /** Decides which filters run in this frame, whatever their hooks then do to the list. */
  begin(filters: readonly Filter[], mayLinger: boolean): void {
    const instances = this.#instances;
    const active = this.#active;
    for (let index = instances.length - 1; index >= 0; index--) {
      if (!filters.includes(instances[index].filter)) instances.splice(index, 1)[0].destroy();
    }
    let count = 0;
    this.needsImage = false;
    this.linger = 0;
    for (let index = 0; index < filters.length; index++) {
      const filter = filters[index];
      if (!filter) continue;
      const instance = this.#instanceOf(filter);
      const { enabled = true, linger = 0 } = filter;
      if (!enabled || (linger > 0 && !mayLinger)) {
        instance.release();
        continue;
      }
      active[count++] = instance;
      this.linger += linger;
      if (filter.afterFrame) this.needsImage = true;
    }
    active.length = count;
    for (let index = 0; index < count; index++) active[index].prepare();
  }

  call(hook: "beforeFrame" | "afterCull" | "afterFrame"): void {
    for (let index = 0; index < this.#active.length; index++) {
      const { filter, context } = this.#active[index];
      filter[hook]?.(context);
    }
  }

  /** Makes the targets of the filters that run, which may otherwise wait for a layer that needs them. */
  reserve(): void {
    for (const instance of this.#active) instance.reserve();
  }

  resize(): void {
    this.release();
    for (const instance of this.#instances) instance.isSized = false;
  }

  release(): void {
    for (const instance of this.#instances) instance.release();
  }

  destroy(): void {
    this.#active.length = 0;
    for (const instance of this.#instances.splice(0)) instance.destroy();
  }

  #instanceOf(filter: Filter): FilterInstance {
    const instances = this.#instances;
    for (let index = 0; index < instances.length; index++)
      if (instances[index].filter === filter) return instances[index];
    return instances[
      instances.push(new FilterInstance(filter, this.#shared, this.#screen, this.#onChange)) - 1
    ];
  }
}
