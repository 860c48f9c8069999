// Each control opens at the value in the address, if there is one, and keeps its value there.
import { recall, recallNumber, remember } from "../gallery/address.js";
import { hexOf } from "../../src/editor/widgets/hex.js";
import { roundCount } from "../gallery/calibrate.js";
import { create } from "../gallery/dom.js";
import type { Params } from "../gallery/params.js";
import type { EffectPlayer } from "../gallery/effect-player.js";
import type { Point } from "../scenes/scene.js";

type Change = (params: Params) => void;

/** "windSpeed" is "Wind speed", and "tint2" is "Tint 2". */
function titleOf(name: string): string {
  return name[0].toUpperCase() + name.slice(1).replace(/[A-Z]|\d+/g, (start) => ` ${start.toLowerCase()}`);
}

function colorControl(name: string, value: string, change: Change): HTMLElement {
  // A colour input takes six digits, so the alpha is kept apart.
  const hex = hexOf(value);
  const usual = hex.slice(1, 7);
  const recalled = recall(name)?.match(/^[\da-f]{6}$/i)?.[0];
  const input = create("input", { type: "color", name, value: `#${recalled ?? usual}` });
  const apply = (): void => change({ [name]: input.value + hex.slice(7) });
  if (recalled) apply();
  input.addEventListener("input", () => {
    remember(name, input.value.slice(1), usual);
    apply();
  });
  return create("label", { className: "row" }, titleOf(name), input);
}

export function slider(
  name: string,
  usual: number,
  min: number,
  max: number,
  change: (value: number) => void,
): HTMLElement {
  const key = name.replace(" ", ".");
  const value = recall(key) === null ? usual : Math.min(Math.max(recallNumber(key, usual), min), max);
  if (value !== usual) change(value);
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
    remember(key, chosen, usual);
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

export function toggle(
  key: string,
  label: string,
  usual: boolean,
  change: (on: boolean) => void,
): HTMLElement {
  const checked = recall(key) === String(!usual) ? !usual : usual;
  if (checked !== usual) change(checked);
  const input = create("input", { type: "checkbox", role: "switch", checked });
  input.addEventListener("change", () => {
    remember(key, input.checked, usual);
    change(input.checked);
  });
  return create("label", { className: "row" }, label, input);
}
