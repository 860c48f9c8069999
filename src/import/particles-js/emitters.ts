// tsParticles's emitters: where and when they give birth.
import type { Burst, Layer, Shape, SubEmitter, Value, Vector } from "../../format/generated/public.js";
import { found } from "../../format/wording.js";
import { between, formula, term, tidy } from "../writing.js";
import { FPS, isSwitchedOn, type Options } from "./options.js";
import { mean, product } from "./values.js";

export interface Source {
  /** The births of each of its layers. */
  births: Layer;
  /**
   * An emitter that starts again, elsewhere or at each click is a layer of unseen particles, one for each of its lives.
   * Their sub-emitters lack the `layer`.
   */
  carrier?: { layer: Layer; subEmitters: Omit<SubEmitter, "layer">[] };
}

/** An emitter gives birth once in a frame at most, and as many as the next whole number. */
function rateOf(rate: Options, usualDelay: number): { interval: number; count: Value } {
  const [min, max] = rate.range("quantity", 1, 0);
  return {
    interval: tidy(Math.max(mean(rate.range("delay", usualDelay)), 1 / FPS)),
    count: between(min === max ? Math.ceil(min) : Math.floor(min) + 1, Math.ceil(max)),
  };
}

function placeOf(emitter: Options): { position: Vector; isFixed: boolean } {
  const given = emitter.group("position");
  const [x, y] = ["x", "y"].map((axis) => (given.has(axis) ? given.range(axis, 0) : [0, 100]));
  return {
    position: {
      x: product(between(x[0] / 100 - 0.5, x[1] / 100 - 0.5), "viewWidth"),
      y: product(between(0.5 - y[0] / 100, 0.5 - y[1] / 100), "viewHeight"),
    },
    isFixed: x[0] === x[1] && y[0] === y[1],
  };
}

/** An ellipse is a circle of attributes, as the shape `circle` has one radius. */
function areaOf(emitter: Options, position: Vector | undefined): Layer {
  const size = emitter.group("size");
  const isPercent = size.choice("mode", "percent", "precise") === "percent";
  const [x, y] = ["Width", "Height"].map((side) =>
    product(
      Math.abs(size.number(side.toLowerCase(), 0)),
      isPercent ? 0.01 : 1,
      isPercent ? `view${side}` : 1,
    ),
  );
  const shape = emitter.longForm("shape");
  const [holder, key] = typeof emitter.raw("shape") === "string" ? [emitter, "shape"] : [shape, "type"];
  const type = holder.text(key) ?? "square";
  const surface = !emitter.flag("fill", true) || undefined;
  shape.skip("options", "replace");
  if (type !== "square" && type !== "circle")
    holder.warn(key, `the shape ${found(type)} has no counterpart, so a square is used.`);
  if (type !== "circle")
    return { shape: (x || y ? { type: "box", size: { x, y }, position, surface } : { position }) as Shape };
  const { x: left = 0, y: up = 0 } = Object(position) as Record<string, Value>;
  return {
    attributes: { around: [0, 6.283185], within: surface ? 0.5 : "sqrt(random()) / 2" },
    shape: {
      position: {
        x: formula`${left} + ${x} * within * cos(around)`,
        y: formula`${up} + ${y} * within * sin(around)`,
      },
    },
  };
}

export function sourceOf(emitter: Options, isClicked: boolean): Source {
  const life = emitter.group("life");
  const { interval, count } = rateOf(emitter.group("rate"), 0.1);
  const [duration, rest] = [mean(life.range("duration", 0, 0)), mean(life.range("delay", 0, 0))];
  const lives = duration > 0 ? Math.ceil(Math.max(life.number("count", 0), 0)) || "forever" : 1;
  const wait = life.flag("wait") ? tidy(rest + interval) : 0;
  const first = Math.ceil(Math.max(emitter.number("startCount", 0), 0));
  const { position, isFixed } = placeOf(emitter);
  const waves = duration > 0 ? Math.max(Math.ceil(duration / interval - 1e-6), 1) : "forever";
  life.skip("count");
  emitter.skip("name");
  if (!emitter.flag("autoPlay", true)) emitter.lacks("autoPlay");
  if (isFixed && lives === 1 && !isClicked) {
    const bursts: Burst[] = first > 0 ? [{ count: first }] : [];
    if (count !== 0) bursts.push({ time: wait || undefined, count, cycles: waves, interval });
    return { births: { emit: { bursts }, ...areaOf(emitter, position) } };
  }

  // The time to the next wave runs only during a life, so lives that are shorter than it are skipped.
  const period = tidy((duration + rest) * Math.max(interval / duration, 1));
  const span = waves === "forever" ? waves : tidy((waves - 0.5) * interval);
  const cycles =
    lives === "forever" ? lives : Math.max(Math.ceil(lives * Math.min(duration / interval, 1)), 1);
  const isFirst = isClicked ? 1 : formula`(time < ${wait + 0.001})`;
  const subEmitters: Omit<SubEmitter, "layer">[] = [{ on: "birth", count }];
  if (first > 0) subEmitters.push({ on: "birth", count: product(first, isFirst) });
  if (waves !== 1)
    subEmitters.push({ on: "life", rate: formula`(age > ${interval / 2}) / ${interval}`, count });
  if (isClicked && lives !== 1) life.warn("count", "an emitter that a click adds has one life.");
  if (isClicked && wait > 0) life.lacks("wait");
  const repeats: Partial<Burst> = lives === 1 ? {} : { cycles, interval: period };
  const layer: Layer = {
    emit: isClicked ? undefined : { bursts: [{ time: wait || undefined, count: 1, ...repeats }] },
    shape: { position: isClicked ? { x: "click.x", y: "click.y" } : position },
    life: span,
    render: { mode: "none" },
  };
  return { births: areaOf(emitter, undefined), carrier: { layer, subEmitters } };
}

/** The hover mode "trail". */
export function pointerSourceOf(trail: Options): Source {
  const { interval, count } = rateOf(trail, 1);
  const rate = `hasPointer * ${term(product(count, 1 / interval))}`;
  const shape = { position: { x: "pointerX", y: "pointerY" } };
  if (!trail.flag("pauseOnStop")) return { births: { emit: { rate }, shape } };
  // Only a particle can remember where the pointer was.
  const layer: Layer = {
    emit: { bursts: [{ count: 1 }] },
    shape,
    life: "forever",
    attributes: { idle: 1 },
    onUpdate: [
      "idle = x == pointerX && y == pointerY ? min(idle + dt, 1) : 0",
      "x = pointerX",
      "y = pointerY",
    ],
    render: { mode: "none" },
  };
  const subEmitters = [{ on: "life" as const, rate: formula`(idle < ${0.9 / FPS}) * ${rate}` }];
  return { births: {}, carrier: { layer, subEmitters } };
}

/** An emitter's own keys that lie over its particles'. */
export function particlesOf(emitter: Options, base: Options): Options {
  const [own, ...others] = emitter.groups("particles");
  if (others.length > 0) emitter.warn("particles", "only the first of a list is used.");
  const aimed = emitter.moved("direction", (direction) => ({ move: { direction } })).over(base);
  const { value = emitter.raw("spawnColor"), animation } = Object(emitter.raw("spawnColor")) as Record<
    string,
    unknown
  >;
  if (isSwitchedOn(animation)) emitter.lacks("spawnColor", "its animation");
  return emitter
    .moved("spawnColor", () => (value ? { color: { value } } : {}))
    .over(own?.over(aimed) ?? aimed);
}
