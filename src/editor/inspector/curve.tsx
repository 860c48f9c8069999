// Curves and gradients: keys along t, which are added by a click, dragged, and removed by a double click.
import { Spline, Trash2 } from "lucide-react";
import { useRef, useState, type PointerEvent, type ReactNode } from "react";
import { clamp, listOf, roundTo, type Json } from "../document/json.js";
import { useDocument } from "../document/store.js";
import { resolved } from "../schema/params.js";
import { IconButton } from "../widgets/buttons.js";
import { ColorInput } from "../widgets/color.js";
import { drag, nudge } from "../widgets/drag.js";
import { hexOf } from "../widgets/hex.js";
import { NumberInput } from "../widgets/inputs.js";
import { Menu } from "../widgets/popups.js";
import type { Field } from "./field.js";
import { colorAt, type CurveKey } from "./gradient.js";

const CURVES: Record<string, Json> = {
  Constant: [1, 1],
  "Fade out": [1, 0],
  "Fade in": [0, 1],
  "In and out": [
    [0, 0],
    [0.15, 1],
    [0.6, 1],
    [1, 0],
  ],
  "Ease out": [1, 0.56, 0.25, 0.06, 0],
  Swell: [0.2, 0.65, 0.88, 0.97, 1],
};

const GRADIENTS: Record<string, Json> = {
  White: ["#ffffff", "#ffffff"],
  Fire: ["#fff6d0", "#ffb43c", "#f0481c", "#5a1408"],
  Ice: ["#ffffff", "#8fdcff", "#2a5cff"],
  Magic: ["#8ffcff", "#a06bff", "#ff4fa3"],
  Smoke: ["#9a9aa2", "#3c3c44"],
};

const evenTime = (index: number, count: number): number => index / Math.max(1, count - 1);

export function CurveInput({ form: { item, max }, value, label, onChange }: Field<"curve">): ReactNode {
  const plot = useRef<HTMLDivElement>(null);
  const [wanted, choose] = useState(0);
  /** The scale holds still under a drag. */
  const [heldTop, holdTop] = useState<number>();
  const given = listOf(value);
  const keys = given.map(
    (key, index) => (Array.isArray(key) ? key : [evenTime(index, given.length), key]) as CurveKey,
  );
  const params = useDocument(({ now }) => now.json.params);
  const colorOf = (entry: number | string): string => hexOf(String(resolved(entry, params)));
  const inHex = (from: CurveKey[]): CurveKey[] => from.map(([t, entry]) => [t, colorOf(entry)]);
  const chosen = Math.min(wanted, keys.length - 1);
  const isFull = keys.length >= max;
  const bounds = item.is === "number" ? item : undefined;
  const top = heldTop ?? Math.max(1, ...keys.map(([, level]) => Number(level) || 0));

  function write(next: CurveKey[], isTyping?: boolean): void {
    const staysEven =
      !Array.isArray(given[0]) && next.every(([t], index) => t === evenTime(index, next.length));
    onChange(
      next.map(([t, level]) => (staysEven ? level : [roundTo(t, 0.001), level])),
      isTyping,
    );
  }

  const timeWithin = (from: CurveKey[], index: number, t: number): number =>
    clamp(t, from[index - 1]?.[0] ?? 0, from[index + 1]?.[0] ?? 1);
  const levelOf = (level: number): number => clamp(roundTo(level, top / 100), bounds!.min, bounds!.max);

  /** By shares of the plot. */
  function move(from: CurveKey[], index: number, right: number, up: number, isTyping?: boolean): void {
    const [t, level] = from[index];
    const time = right ? timeWithin(from, index, roundTo(t + right, 0.01)) : t;
    write(from.with(index, [time, bounds && up ? levelOf(Number(level) + up * top) : level]), isTyping);
  }

  function hold(event: PointerEvent, from: CurveKey[], index: number): void {
    const { width, height } = plot.current!.getBoundingClientRect();
    choose(index);
    holdTop(top);
    drag(
      event,
      (dx, dy) => move(from, index, dx / width, -dy / height),
      () => holdTop(undefined),
    );
  }

  function insert(t: number, level: number): [CurveKey[], number] {
    const index = keys.findLastIndex(([time]) => time <= t) + 1;
    const next = keys.toSpliced(index, 0, [
      roundTo(t, 0.01),
      bounds ? levelOf(level) : colorAt(inHex(keys), t),
    ]);
    next[index][0] = timeWithin(next, index, next[index][0]);
    write(next);
    choose(index);
    return [next, index];
  }

  function addAtPointer(event: PointerEvent): void {
    if (isFull) return;
    const { left, bottom, width, height } = plot.current!.getBoundingClientRect();
    hold(
      event,
      ...insert(clamp((event.clientX - left) / width, 0, 1), ((bottom - event.clientY) / height) * top),
    );
  }

  const remove = (index: number): unknown => keys.length > 1 && write(keys.toSpliced(index, 1));
  const spanned: CurveKey[] = [[0, keys[0][1]], ...keys, [1, keys.at(-1)![1]]];
  const line = spanned.map(([t, level]) => `${t} ${1 - Number(level) / top}`).join("L");
  const stops = (): string => spanned.map(([t, entry]) => `${colorOf(entry)} ${100 * t}%`).join();
  const [time, level] = keys[chosen];
  const presets = Object.entries(bounds ? CURVES : GRADIENTS).map(([name, preset]) => ({
    label: name,
    run: () => onChange(preset),
  }));
  return (
    <div className="curve" data-gradient={!bounds} role="group" aria-label={label}>
      <div className="frame" onPointerDown={addAtPointer}>
        <div className="plot" ref={plot}>
          {bounds ? (
            <>
              <small>{top}</small>
              <svg viewBox="0 0 1 1" preserveAspectRatio="none">
                <path className="area" d={`M0 1L${line}L1 1`} />
                <path className="line" d={`M${line}`} />
              </svg>
            </>
          ) : (
            <div className="ramp checkered">
              <i style={{ background: `linear-gradient(to right in srgb, ${stops()})` }} />
            </div>
          )}
          {keys.map(([t, each], index) => (
            <button
              key={index}
              className="key"
              aria-label={`${label} key ${index + 1}`}
              aria-current={index === chosen}
              style={{
                left: `${100 * t}%`,
                ...(bounds
                  ? { bottom: `${(100 * Number(each)) / top}%` }
                  : { backgroundColor: colorOf(each) }),
              }}
              onFocus={() => choose(index)}
              onPointerDown={(event) => hold(event, keys, index)}
              onDoubleClick={() => remove(index)}
              onKeyDown={(event) => {
                nudge(event, (dx, dy) => move(keys, index, dx / 100, -dy / 100, true));
                if (event.key === "Enter" && !isFull)
                  insert((t + (keys[index + 1]?.[0] ?? 1)) / 2, Number(each));
                if (event.key !== "Delete" && event.key !== "Backspace") return;
                event.preventDefault();
                remove(index);
              }}
            />
          ))}
        </div>
      </div>
      <div className="line-up">
        <NumberInput
          label={`${label} key time`}
          prefix="t"
          value={roundTo(time, 0.001)}
          min={0}
          max={1}
          onChange={(t, isStep) => write(keys.with(chosen, [timeWithin(keys, chosen, t), level]), isStep)}
        />
        {bounds ? (
          <NumberInput
            {...bounds}
            label={`${label} key value`}
            prefix="×"
            value={Number(level)}
            onChange={(next, isStep) => write(keys.with(chosen, [time, next]), isStep)}
          />
        ) : (
          <ColorInput
            label={`${label} key color`}
            value={String(level)}
            params={params}
            onChange={(next) => write(keys.with(chosen, [time, next]))}
          />
        )}
        <IconButton
          icon={Trash2}
          label="Remove the key"
          disabled={keys.length < 2}
          onClick={() => remove(chosen)}
        />
        <Menu items={() => [presets]}>
          <IconButton icon={Spline} label={`${label} presets`} />
        </Menu>
      </div>
      {isFull && <small>It has {max} keys, the most that it takes.</small>}
    </div>
  );
}
