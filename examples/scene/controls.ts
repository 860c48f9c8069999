import { hexOf } from "../../src/editor/widgets/hex.js";
import { roundCount } from "../gallery/calibrate.js";
import { create } from "../gallery/dom.js";
import type { Params } from "../gallery/params.js";
import type { EffectPlayer } from "../gallery/effect-player.js";
import type { Point } from "../scenes/scene.js";

type Change = (params: Params) => void;

/** "windSpeed" is "Wind speed". */
function titleOf(name: string): string {
  return name[0].toUpperCase() + name.slice(1).replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
}

function colorControl(name: string, value: string, change: Change): HTMLElement {
  // A colour input takes six digits, so the alpha is kept apart.
  const hex = hexOf(value);
  const input = create("input", { type: "color", name, value: hex.slice(0, 7) });
  input.addEventListener("input", () => change({ [name]: input.value + hex.slice(7) }));
  return create("label", { className: "row" }, titleOf(name), input);
}

export function slider(
  name: string,
  value: number,
  min: number,
  max: number,
  change: (value: number) => void,
): HTMLElement {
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
    change(chosen);
  });
  return create("label", { className: "row slider" }, titleOf(name), output, input);
}

/** A slider for each component. */
function vectorControls(name: string, initial: Point, isFlat: boolean, change: Change): HTMLElement[] {
  let vector = initial;
  const axes = (["x", "y", "z"] as const).filter((axis) => axis !== "z" || !isFlat || initial.z);
  const reach = 2 * Math.max(...axes.map((axis) => Math.abs(initial[axis] ?? 0))) || 1;
  return axes.map((axis) =>
    slider(`${name} ${axis}`, initial[axis] ?? 0, -reach, reach, (component) => {
      vector = { ...vector, [axis]: component };
      change({ [name]: vector });
    }),
  );
}

/** A control for each param of the effect, but for those that are dragged. */
export function paramControls({ effect, params, scene }: EffectPlayer, change: Change): HTMLElement[] {
  const dragged = scene.handles?.flatMap(({ name }) => [`${name}X`, `${name}Y`]) ?? [];
  return Object.entries(effect.params ?? {}).flatMap(([name, param]) => {
    const value = params[name];
    if (dragged.includes(name)) return [];
    if (typeof value === "string") return colorControl(name, value, change);
    if (typeof value === "object") return vectorControls(name, value, effect.dimensions === 2, change);
    const reach = 2 * Math.abs(value) || 1;
    const { min = value < 0 ? -reach : 0, max = reach } =
      typeof param === "object" && "value" in param ? param : {};
    return slider(name, value, min, max, (chosen) => change({ [name]: chosen }));
  });
}

export function toggle(label: string, checked: boolean, change: (on: boolean) => void): HTMLElement {
  const input = create("input", { type: "checkbox", role: "switch", checked });
  input.addEventListener("change", () => change(input.checked));
  return create("label", { className: "row" }, label, input);
}
