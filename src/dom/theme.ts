import { toHexColor } from "../format/colors.js";
import type { Effect } from "../format/generated/public.js";
import { layersOf } from "../format/layers-of.js";
import { ancestorsOf } from "../stage/ancestors.js";
import type { ColorLike } from "../world/colors.js";
import { Emitter } from "../world/emitter.js";
import type { ParamValues } from "../world/params.js";
import type { PlayOptions } from "../world/play-options.js";
import type { World } from "../world/world.js";
import { cssColor } from "./css-color.js";
import { withCssColors } from "./effect-colors.js";

const { setParams, resetParams } = Emitter.prototype;
/** The emitter's tint, among the names of its params, none of which can be this. */
const TINT = "";

const isCss = (value: unknown): value is string => typeof value === "string" && !toHexColor(value);

/** Plays an effect whose colours, and whose emitter's, may be any CSS, and keeps them as its element sees them. */
export class Theme {
  readonly emitter: Emitter;
  /** With params in place of its CSS. */
  readonly effect: Effect;
  readonly #element: HTMLElement;
  /** By param: its CSS, and the hex that this last came to. */
  readonly #followed = new Map<string, [css: string, hex: string]>();
  /** Whether some particles would keep their colour of birth for ever. */
  readonly #hasImmortals: boolean;
  readonly #observer = new MutationObserver(() => this.refresh());
  readonly #scheme = matchMedia("(prefers-color-scheme: dark)");
  #isStopped = false;

  constructor(element: HTMLElement, world: World, given: Effect, { params, tint, ...options }: PlayOptions) {
    this.#element = element;
    const { effect, colors } = withCssColors(given, (path, color) => this.#resolve(path, color));
    this.effect = effect;
    const emitter = (this.emitter = world.createEmitter(effect, options));
    this.#hasImmortals = layersOf(effect).some(({ life }) => life === "forever");
    emitter.onEnd = () => (this.#isStopped = true);
    // This emitter alone reads CSS.
    emitter.setParams = (values) => this.#setParams(values);
    emitter.resetParams = () => {
      for (const name of this.#followed.keys()) if (name !== TINT) this.#followed.delete(name);
      resetParams.call(emitter);
      this.#setParams(colors);
    };
    Object.defineProperty(emitter, "tint", {
      get: () => this.#followed.get(TINT)?.[0] ?? Reflect.get(Emitter.prototype, "tint", emitter),
      set: (color: ColorLike) => {
        const hex = isCss(color) ? this.#resolve("tint", color) : color;
        this.#setTint(hex);
        this.#follow(TINT, color, hex);
      },
    });
    try {
      emitter.resetParams();
      if (params !== undefined) emitter.setParams(params);
      if (tint !== undefined) emitter.tint = tint;
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  /** Reads the colours again. One whose variable has gone stays as it was. */
  readonly refresh = (): void => {
    if (this.#followed.size === 0 || !this.#element.isConnected) return;
    const { emitter } = this;
    let hasChanged = false;
    this.#watch();
    for (const [name, color] of this.#followed) {
      const before = color[1];
      try {
        color[1] = cssColor(name, color[0], this.#element);
      } catch {
        continue;
      }
      if (color[1] === before) continue;
      if (name === TINT) this.#setTint(color[1]);
      else setParams.call(emitter, { [name]: color[1] });
      hasChanged ||= name !== TINT;
    }
    const isPlaying = !this.#isStopped && !emitter.isPending && !emitter.finished;
    if (hasChanged && this.#hasImmortals && isPlaying) emitter.seek(0);
  };

  dispose(): void {
    this.#observer.disconnect();
    this.#scheme.removeEventListener("change", this.refresh);
    removeEventListener("transitionend", this.#afterTransition);
  }

  /** An element outside the document has no style. Its colours are read when it enters. */
  #resolve(what: string, color: string): string {
    const element = this.#element;
    return !element.isConnected && CSS.supports("color", color) ? "#ffffff" : cssColor(what, color, element);
  }

  #setParams(values: ParamValues): void {
    const names = Object.keys(values ?? {}).filter((name) => values[name] !== undefined);
    let resolved = values;
    for (const name of names) {
      const value = values[name];
      if (isCss(value) && CSS.supports("color", value))
        resolved = { ...resolved, [name]: this.#resolve(`params.${name}`, value) };
    }
    setParams.call(this.emitter, resolved);
    for (const name of names) this.#follow(name, values[name], resolved[name]);
  }

  #setTint(color: ColorLike): void {
    Reflect.set(Emitter.prototype, "tint", color, this.emitter);
  }

  #follow(name: string, given: unknown, resolved: unknown): void {
    if (!isCss(given)) return void this.#followed.delete(name);
    if (this.#followed.size === 0) this.#watch();
    this.#followed.set(name, [given, resolved as string]);
  }

  /** A theme changes by an attribute of an ancestor, such as a class, or by the system's scheme. */
  #watch(): void {
    for (const ancestor of ancestorsOf(this.#element)) this.#observer.observe(ancestor, { attributes: true });
    this.#scheme.addEventListener("change", this.refresh);
    addEventListener("transitionend", this.#afterTransition);
  }

  readonly #afterTransition = ({ propertyName }: TransitionEvent): void => {
    if (/^(color$|--)/.test(propertyName)) this.refresh();
  };
}
