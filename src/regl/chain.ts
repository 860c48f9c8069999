import type { Texture2D } from "regl";
import { refuse } from "../world/arguments.js";
import { watchFilter } from "./filter-list.js";
import type { Filter, FilterContext, FilterPass, FilterTarget, TargetOptions, Uniform } from "./filter.js";
import type { Screen, ScreenPass } from "./screen.js";
import { Target } from "./target.js";

type Lent = "picture" | "depth" | "createTarget" | "createPass";

/** What all the filters of a stage see alike. */
export type Shared = Omit<FilterContext, Lent>;

/** A filter on one stage, with all that it has made there. */
class Link {
  readonly filter: Filter;
  readonly context: FilterContext;
  isSetUp = false;
  isSized = false;
  readonly #targets: Target[] = [];
  readonly #passes: ScreenPass<unknown>[] = [];
  readonly #unwatch: () => void;

  constructor(filter: Filter, shared: Shared, screen: Screen, onChange: () => void) {
    this.filter = filter;
    this.#unwatch = watchFilter(filter, onChange);
    const lent: Pick<FilterContext, Lent> = {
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
    this.context = Object.setPrototypeOf(lent, shared) as FilterContext;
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
export class Chain {
  /** Whether a filter of this frame works on the picture, which must then be drawn off the screen. */
  needsPicture = false;
  /** For how many seconds the filters go on changing a still scene. */
  linger = 0;
  readonly #shared: Shared;
  readonly #screen: Screen;
  readonly #onChange: () => void;
  readonly #links: Link[] = [];
  readonly #active: Link[] = [];

  constructor(shared: Shared, screen: Screen, onChange: () => void) {
    this.#shared = shared;
    this.#screen = screen;
    this.#onChange = onChange;
  }

  /** Settles which filters run in this frame, whatever their hooks then do to the list. */
  begin(filters: readonly Filter[], mayLinger: boolean): void {
    const links = this.#links;
    const active = this.#active;
    for (let index = links.length - 1; index >= 0; index--) {
      if (!filters.includes(links[index].filter)) links.splice(index, 1)[0].destroy();
    }
    let count = 0;
    this.needsPicture = false;
    this.linger = 0;
    for (let index = 0; index < filters.length; index++) {
      const filter = filters[index];
      if (!filter) continue;
      const link = this.#linkOf(filter);
      const { enabled = true, linger = 0 } = filter;
      if (!enabled || (linger > 0 && !mayLinger)) {
        link.release();
        continue;
      }
      active[count++] = link;
      this.linger += linger;
      if (filter.afterFrame) this.needsPicture = true;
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

  resize(): void {
    this.release();
    for (const link of this.#links) link.isSized = false;
  }

  release(): void {
    for (const link of this.#links) link.release();
  }

  destroy(): void {
    this.#active.length = 0;
    for (const link of this.#links.splice(0)) link.destroy();
  }

  #linkOf(filter: Filter): Link {
    const links = this.#links;
    for (let index = 0; index < links.length; index++)
      if (links[index].filter === filter) return links[index];
    return links[links.push(new Link(filter, this.#shared, this.#screen, this.#onChange)) - 1];
  }
}
