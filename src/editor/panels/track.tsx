import type { ComponentProps, CSSProperties, ReactNode } from "react";
import { clamp, pathText, roundTo, type JsonObject, type Path } from "../document/json.js";
import { layerName, layerPath, layersOf } from "../document/layers.js";
import { editAt } from "../document/store.js";
import { useClock } from "../preview/clock.js";
import { spanOf } from "../preview/timing.js";
import { pick, useSession } from "../session.js";
import { drag, nudge } from "../widgets/drag.js";
import { layerColor } from "../widgets/roles.js";

/** Seconds to which a drag is rounded. */
const STEP = 0.01;

/** One layer's births and lives. Its start, its end and its bursts can be dragged. */
export function Track({
  effect,
  index,
  length,
  children,
}: {
  effect: JsonObject;
  index: number;
  length: number;
  /** Beside the bars. */
  children: ReactNode;
}): ReactNode {
  const isChosen = useSession((session) => session.layer === index);
  const layers = layersOf(effect);
  const name = layerName(layers[index], index);
  const base = layerPath(effect, index);
  const { start, end, life, loops, duration, flows, parents, bursts } = spanOf(effect, index, length);
  const percent = (time: number): string => `${(100 * Math.min(time, length)) / length}%`;
  const between = (from: number, to: number): CSSProperties => ({
    left: percent(from),
    right: `calc(100% - ${percent(to)})`,
  });

  function slider(
    label: string,
    key: Path,
    seconds: number,
    least: number,
    most = Infinity,
  ): ComponentProps<"button"> {
    const path = [...base, ...key];
    const set = (by: number): void =>
      editAt(path, clamp(roundTo(seconds + by, STEP), least, most), pathText(path));
    return {
      "aria-label": `${name} ${label}`,
      title: `${label}: ${roundTo(seconds, 0.001)} s`,
      onPointerDown(event) {
        const { clientWidth } = event.currentTarget.parentElement!;
        pick(path);
        // The timeline would otherwise grow with the effect, under the pointer.
        const { length: fixed } = useClock.getState();
        useClock.setState({ length });
        drag(
          event,
          (dx) => set((dx / clientWidth) * length),
          () => useClock.setState({ length: fixed }),
        );
      },
      onKeyDown: (event) => nudge(event, (dx) => set(dx * 0.05)),
    };
  }

  // A burst at the duration itself would never fire.
  const latestBurst = Math.max(0, roundTo(Math.ceil(duration / STEP - 1 - 1e-6) * STEP, STEP));
  const hasBirths = flows || bursts.length > 0;
  return (
    <div className="lane" aria-current={isChosen} style={{ color: layerColor(index) }}>
      <button className="name" onClick={() => pick(base)}>
        <i />
        <span>{name}</span>
      </button>
      <div className="spans">
        {hasBirths && (
          <button
            className={loops ? "repeats" : "lives"}
            style={between(start, loops ? length : end + life)}
            {...slider("delay", ["delay"], start, 0)}
          />
        )}
        {hasBirths && end > start && <i className="births" data-flows={flows} style={between(start, end)} />}
        {hasBirths && (flows || layers[index].duration !== undefined) && (
          <button
            className="end"
            style={{ left: percent(end) }}
            {...slider("duration", ["duration"], Math.min(end, length) - start, 0.01)}
          />
        )}
        {bursts
          .filter(({ time }) => time <= length)
          .map(({ index: at, time, first }, key) =>
            first ? (
              <button
                key={key}
                className="burst"
                data-fires={time < start + duration}
                style={{ left: percent(time) }}
                {...slider(`burst ${at + 1}`, ["emit", "bursts", at, "time"], time - start, 0, latestBurst)}
              />
            ) : (
              <i key={key} className="burst" style={{ left: percent(time) }} />
            ),
          )}
        {!hasBirths && (
          <small>
            {parents.length
              ? `born from ${parents.map((at) => layerName(layers[at], at)).join(", ")}`
              : "no births of its own"}
          </small>
        )}
      </div>
      {children}
    </div>
  );
}
