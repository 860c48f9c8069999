import type { Frame } from "./orbit.js";
import { SCENES, type Settings } from "./scenes.js";

/** The last moments, with times in milliseconds per frame. */
export interface Reading {
  count: number;
  simulate: number;
  draw: number;
  fps: number;
}

const ENGINES = ["wasm", "javascript"] as const;
const CHOICES = ["scene", "engine", "mode", "light"] as const;

export function element<Type extends HTMLElement>(id: string): Type {
  const found = document.querySelector<Type>(`#${id}`);
  if (!found) throw new Error(`The page has no element #${id}.`);
  return found;
}

/** Two significant digits, as the slider's steps have. */
export function roundCount(count: number): number {
  return Number(count.toPrecision(2));
}

function formatCount(count: number): string {
  return Math.round(count).toLocaleString("en");
}

function formatTime(time: number): string {
  return time.toFixed(time < 10 ? 2 : time < 100 ? 1 : 0);
}

/** The controls and the figures. */
export class Panel {
  readonly #form = element<HTMLFormElement>("panel");
  /** Its value is the count's logarithm. */
  readonly #slider = element<HTMLInputElement>("count");
  #sliding = false;
  /** Nanoseconds per particle and frame, for the scene and count that are showing. */
  #costs: Partial<Record<Settings["engine"], number>> = {};
  #costsFor = "";

  constructor(onChange: (change: Partial<Settings>) => void) {
    this.#slider.addEventListener("input", () => {
      this.#sliding = true;
      this.#showSlider();
      element("live").textContent = formatCount(this.#count());
    });
    this.#slider.addEventListener("pointerup", () => (this.#sliding = false));
    this.#form.addEventListener("change", ({ target }) => {
      const { name, value } = target as HTMLInputElement;
      this.#sliding = false;
      onChange({ [name]: name === "count" ? this.#count() : value });
    });
  }

  /** The panel is a column on the right or, on a phone, a sheet at the bottom. */
  frame(): Frame {
    const { offsetLeft, offsetTop } = this.#form;
    return offsetLeft > offsetTop
      ? { width: offsetLeft / innerWidth, height: 1 }
      : { width: 1, height: Math.max(offsetTop / innerHeight, 0.3) };
  }

  disableGlow(): void {
    for (const input of this.#form.querySelectorAll<HTMLInputElement>('[value="glow"]'))
      input.disabled = true;
  }

  showSettings(settings: Settings): void {
    for (const name of CHOICES) (this.#form.elements.namedItem(name) as RadioNodeList).value = settings[name];
    this.#slider.valueAsNumber = Math.log10(settings.count);
    this.#showSlider();
    element("live").textContent = formatCount(settings.count);
    for (const figure of ["simulate", "draw", "fps"]) element(figure).textContent = "–";
    const { summary, accent } = SCENES[settings.scene];
    element("summary").textContent = summary;
    document.documentElement.style.setProperty("--accent", accent);
    const costsFor = `${settings.scene} ${settings.count}`;
    if (costsFor !== this.#costsFor) this.#costs = {};
    this.#costsFor = costsFor;
    this.#showCosts();
    this.#form.inert = false;
  }

  showReading({ count, simulate, draw, fps }: Reading, engine: Settings["engine"]): void {
    if (!this.#sliding) element("live").textContent = formatCount(count);
    element("simulate").textContent = formatTime(simulate);
    element("draw").textContent = formatTime(draw);
    element("fps").textContent = fps.toFixed(fps < 10 ? 1 : 0);
    if (count === 0) return;
    const cost = (simulate * 1e6) / count;
    this.#costs[engine] = 0.3 * cost + 0.7 * (this.#costs[engine] ?? cost);
    this.#showCosts();
  }

  #count(): number {
    return roundCount(10 ** this.#slider.valueAsNumber);
  }

  #showSlider(): void {
    const { valueAsNumber, min, max } = this.#slider;
    this.#slider.style.setProperty("--filled", `${(100 * (valueAsNumber - +min)) / (+max - +min)}%`);
    this.#slider.ariaValueText = `${formatCount(this.#count())} particles`;
  }

  #showCosts(): void {
    const { wasm = 0, javascript = 0 } = this.#costs;
    for (const engine of ENGINES) {
      const cost = this.#costs[engine];
      const lane = element(engine);
      lane.style.setProperty("--filled", `${cost ? (100 * cost) / Math.max(wasm, javascript) : 0}%`);
      lane.lastElementChild?.replaceChildren(cost ? `${cost.toFixed(1)} ns` : "–");
    }
    element("verdict").textContent =
      wasm && javascript
        ? `WASM runs at ${(javascript / wasm).toFixed(1)}× the speed of JavaScript.`
        : `Switch to ${javascript ? "WASM SIMD" : "JavaScript"} to compare.`;
  }
}
