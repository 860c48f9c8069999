import { roundCount } from "../gallery/calibrate.js";
import { create } from "../gallery/dom.js";
import type { Player } from "../gallery/player.js";

type Change = (params: Record<string, number | string>) => void;

/** "windSpeed" is "Wind speed". */
function titleOf(name: string): string {
  return name[0].toUpperCase() + name.slice(1).replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
}

/** A colour input takes six digits and no alpha. */
function sixDigits(color: string): string {
  return (color.length < 7 ? color.replace(/\w/g, "$&$&") : color).slice(0, 7);
}

function colorControl(name: string, value: string, change: Change): HTMLElement {
  const input = create("input", { type: "color", name, value: sixDigits(value) });
  input.addEventListener("input", () => change({ [name]: input.value }));
  return create("label", { className: "row" }, titleOf(name), input);
}

function slider(name: string, value: number, min: number, max: number, change: Change): HTMLElement {
  // A range of several powers of ten, such as a count, slides by its logarithm.
  const isWide = min > 0 && max / min >= 100;
  const toSlider = isWide ? Math.log10 : Number;
  const step = 10 ** Math.floor(Math.log10((toSlider(max) - toSlider(min)) / 50));
  const input = create("input", {
    type: "range",
    name,
    min: `${toSlider(min)}`,
    max: `${toSlider(max)}`,
    step: `${step}`,
  });
  input.value = `${toSlider(value)}`;
  const output = create("span", { className: "value", ariaHidden: "true" });
  const show = (shown: number): void => {
    output.textContent = input.ariaValueText = shown.toLocaleString("en");
    input.style.setProperty(
      "--share",
      `${(toSlider(shown) - toSlider(min)) / (toSlider(max) - toSlider(min))}`,
    );
  };
  show(value);
  input.addEventListener("input", () => {
    const chosen = isWide ? roundCount(10 ** input.valueAsNumber) : input.valueAsNumber;
    show(chosen);
    change({ [name]: chosen });
  });
  return create("label", { className: "row slider" }, titleOf(name), output, input);
}

/** A control for each param of the effect, but for those that are dragged. */
export function paramControls({ effect, params, scene }: Player, change: Change): HTMLElement[] {
  const dragged = scene.handles?.flatMap(({ name }) => [`${name}X`, `${name}Y`]) ?? [];
  return Object.entries(effect.params ?? {}).flatMap(([name, param]) => {
    const value = params[name];
    if (dragged.includes(name)) return [];
    if (typeof value === "string") return colorControl(name, value, change);
    const reach = 2 * Math.abs(value) || 1;
    const { min = value < 0 ? -reach : 0, max = reach } = typeof param === "object" ? param : {};
    return slider(name, value, min, max, change);
  });
}

export function toggle(label: string, checked: boolean, change: (on: boolean) => void): HTMLElement {
  const input = create("input", { type: "checkbox", role: "switch", checked });
  input.addEventListener("change", () => change(input.checked));
  return create("label", { className: "row" }, label, input);
}
