import { attach, type Attachment, type EffectSource } from "../dom/index.js";
import type { Emitter } from "../world/emitter.js";
import type { ParamValues } from "../world/params.js";
import { parseParams } from "./params.js";

/** Only its content takes clicks. With none, it is as high as a bare canvas. */
const STYLES =
  ":host{display:block;position:relative;isolation:isolate;pointer-events:none}:host([hidden]){display:none}" +
  "slot{pointer-events:auto}div{height:150px;max-height:100%;pointer-events:none}";
const PROPERTIES = ["effect", "src", "params", "paused"] as const;

/** A server has no elements. */
const Base = globalThis.HTMLElement ?? (Object as unknown as typeof HTMLElement);

let sheet: CSSStyleSheet | undefined;

/** `<spark-drift>`. It fires `load` when its effect plays, `complete` when that ends, and `error`. */
export class SparkDriftElement extends Base {
  static readonly observedAttributes: readonly string[] = [...PROPERTIES, "text", "font"];

  #effect: EffectSource | null = null;
  #params: ParamValues | string | null = null;
  /** What is playing or loading. */
  #source: EffectSource | null = null;
  /** The attributes `text` and `font` that it was given. */
  #wording = "";
  #attachment: Attachment | null = null;
  /** The params that the emitter has. */
  #applied: ParamValues | string | null = null;
  #loads = 0;
  #isQueued = false;

  constructor() {
    super();
    const root = this.attachShadow({ mode: "open" });
    const [slot, spacer] = [document.createElement("slot"), document.createElement("div")];
    root.append(slot);
    slot.append(spacer);
    // White space between the tags fills the slot, which hides its fallback.
    slot.addEventListener("slotchange", () => {
      const isBlank = slot.assignedNodes().every((node) => node instanceof Text && !node.data.trim());
      (isBlank ? root : slot).append(spacer);
    });
    // A content security policy allows a constructed sheet. A browser without them has no SIMD either.
    if (!root.adoptedStyleSheets) return;
    if (!sheet) (sheet = new CSSStyleSheet()).replaceSync(STYLES);
    root.adoptedStyleSheets = [sheet];
  }

  /** A ready effect's name, or anything else that `attach` takes. */
  get effect(): EffectSource | null {
    return this.#effect;
  }

  set effect(effect: EffectSource | null) {
    this.#effect = effect;
    this.#queue();
  }

  /** The URL of an effect or a config, which comes before `effect`. */
  get src(): string {
    return this.getAttribute("src") ?? "";
  }

  set src(src: string) {
    if (src) this.setAttribute("src", src);
    else this.removeAttribute("src");
  }

  get params(): ParamValues | string | null {
    return this.#params;
  }

  set params(params: ParamValues | string | null) {
    this.#params = typeof params === "object" ? params && { ...params } : params;
    this.#queue();
  }

  get paused(): boolean {
    return this.hasAttribute("paused");
  }

  set paused(paused: boolean) {
    this.toggleAttribute("paused", Boolean(paused));
  }

  /** Null until `load`, and after removal. */
  get attachment(): Attachment | null {
    return this.#attachment;
  }

  get emitter(): Emitter | null {
    return this.#attachment?.emitter ?? null;
  }

  connectedCallback(): void {
    // A value that was assigned before the element was defined hides the accessor.
    for (const name of PROPERTIES) {
      if (!Object.hasOwn(this, name)) continue;
      const value = this[name];
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    this.#queue();
  }

  disconnectedCallback(): void {
    this.#queue();
  }

  attributeChangedCallback(name: string, _old: string | null, value: string | null): void {
    if (name === "effect" || name === "params") this[name] = value;
    else if (name !== "paused") this.#queue();
    else if (this.isConnected) this.emitter?.[this.paused ? "pause" : "resume"]();
  }

  /** Changes that come together are one, and a move is no removal. */
  #queue(): void {
    if (this.#isQueued) return;
    this.#isQueued = true;
    queueMicrotask(() => {
      this.#isQueued = false;
      this.#update().catch((error: unknown) => {
        const event = new ErrorEvent("error", { error, message: (error as Error).message, cancelable: true });
        if (this.dispatchEvent(event)) console.error(error);
      });
    });
  }

  async #update(): Promise<void> {
    const source = this.isConnected
      ? (this.src ? new URL(this.src, this.baseURI).href : this.#effect) || null
      : null;
    const [text, font] = ["text", "font"].map((name) => this.getAttribute(name) || undefined);
    const wording = JSON.stringify([text, font]);
    if (source === this.#source && wording === this.#wording) return this.#applyParams();
    this.#attachment?.dispose();
    this.#attachment = null;
    this.#source = source;
    this.#wording = wording;
    const load = ++this.#loads;
    if (!source) return;
    try {
      const attachment = await attach(this, source, { params: this.#readParams(), text, font });
      if (load !== this.#loads) return attachment.dispose();
      this.#attachment = attachment;
      if (this.paused) attachment.emitter.pause();
      attachment.emitter.on("complete", () => this.dispatchEvent(new Event("complete")));
    } catch (error) {
      if (load !== this.#loads) return;
      // So that the next change tries again.
      this.#source = null;
      throw error;
    }
    this.dispatchEvent(new Event("load"));
    this.#applyParams();
  }

  #readParams(): ParamValues {
    const params = (this.#applied = this.#params);
    return typeof params === "string" ? parseParams(params) : (params ?? {});
  }

  #applyParams(): void {
    const { emitter } = this;
    if (!emitter || this.#applied === this.#params) return;
    const params = this.#readParams();
    emitter.resetParams();
    emitter.setParams(params);
  }
}
