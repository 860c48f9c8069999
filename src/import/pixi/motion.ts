import type { Behavior, Layer, Value } from "../../format/generated/public.js";
import { between, formula, joined, tidy, toward, vector } from "../writing.js";
import { keysOverLife, type Ease } from "./curves.js";
import { translatePath } from "./path.js";
import type { Mention, Movement, Pair, Settings } from "./settings.js";

type SpeedKey = [t: number, speed: number];

/** So many keys fit in one expression. */
const MOST_SPEED_KEYS = 32;

const reversed = ([a, b]: Pair = [0, 0]): Value => between(-a, -b);

/** Pixi keeps a direction only as a velocity, so a particle that has once stopped gets no further. */
function untilStopped(keys: SpeedKey[], mention: Mention): SpeedKey[] {
  const stop = keys.findIndex(([, speed]) => speed <= 0);
  if (stop < 0 || keys.slice(stop).every(([, speed]) => speed === 0)) return keys;
  // A speed that only touches 0 does so between two frames.
  if (stop > 0 && keys[stop][1] === 0 && keys[stop + 1][1] > 0)
    return [...keys.slice(0, stop + 1), ...untilStopped(keys.slice(stop + 1), mention)];
  mention.warn("in Pixi a particle stays where it is once its speed is 0 or less, and so it does here.");
  const [[from, before], [to, after]] = [keys[stop - 1] ?? [0, 0], keys[stop]];
  const t = before > 0 ? from + ((to - from) * before) / (before - after) : 0;
  return [...keys.slice(0, stop), [t, 0], [1, 0]];
}

/** The first speed, and a ramp or a step for each change. */
function speedFormula(keys: SpeedKey[], t: string): string {
  const changes = keys.slice(1).flatMap(([to, speed], index) => {
    const [from, before] = keys[index];
    if (tidy(speed - before) === 0) return [];
    const share = tidy(to - from)
      ? formula`clamp((${t} - ${from}) / ${to - from}, 0, 1)`
      : formula`step(${to}, ${t})`;
    return formula` + ${speed - before} * ${share}`;
  });
  return formula`${keys[0][1]}${changes.join("")}`;
}

/** A straight line from one speed to another is a constant acceleration, which is exact. */
function linearSpeed([[, start], [, end]]: SpeedKey[], factor: Pair, heading: number | string): Layer {
  if (start === end) return { speed: between(start * factor[0], start * factor[1]) };
  const { x, y } = toward(heading);
  const pace = between(...factor);
  const isDrawn = typeof pace !== "number";
  const change = isDrawn ? formula`${end - start} * pace / life` : formula`${(end - start) * pace} / life`;
  const along = (part: Value = 0): Value =>
    part === 0 ? 0 : part === 1 ? change : formula`${part} * ${change}`;
  return {
    attributes: isDrawn ? { pace } : undefined,
    speed: isDrawn ? formula`${start} * pace` : tidy(start * pace),
    acceleration: { x: along(x), y: along(y) },
  };
}

/**
 * Any other curve sets each step's speed to that half way through it, which is second order. `aimX` and `aimY` are
 * the heading, with the emitter's turn and scale. Only the change is added, so that other forces still act.
 */
function steppedSpeed(keys: SpeedKey[], factor: Pair): Layer {
  return {
    speed: 1,
    attributes: {
      pace: between(...factor),
      aimX: 0,
      aimY: 0,
      current: formula`pace * ${keys[0][1]}`,
      next: 0,
    },
    onSpawn: ["aimX = vx", "aimY = vy", "vx *= current", "vy *= current"],
    onUpdate: [
      "next = (age + dt / 2) / life",
      `next = pace * (${speedFormula(keys, "next")})`,
      "vx += aimX * (next - current)",
      "vy += aimY * (next - current)",
      "current = next",
    ],
  };
}

function movementOf(movement: Movement, heading: number | string, ease: Ease | undefined): Layer {
  if (movement.type === "steady") return { speed: between(...movement.speed) };
  if (movement.type === "accelerating") {
    const pull = vector(movement.acceleration[0], -movement.acceleration[1]);
    const behaviors: Behavior[] = pull ? [{ type: "gravity", ...pull }] : [];
    if (movement.maxSpeed > 0) behaviors.push({ type: "speedLimit", max: movement.maxSpeed });
    return { speed: between(...movement.speed), behaviors };
  }
  const { curve, factor } = movement.speed;
  const given = keysOverLife(curve, ease, MOST_SPEED_KEYS).map(([t, [speed]]): SpeedKey => [t, tidy(speed)]);
  const keys = movement.type === "curve" ? untilStopped(given, movement.mention) : given;
  const side = movement.type === "path" ? translatePath(movement.path, "way", movement.mention) : undefined;
  if (!side) return keys.length === 2 ? linearSpeed(keys, factor, heading) : steppedSpeed(keys, factor);
  // The particle flies straight, and is shown to the side of that line.
  return joined({ onUpdate: ["way += current * dt", `side = ${side}`] }, steppedSpeed(keys, factor), {
    attributes: { way: 0, side: 0 },
    offset: { x: "side * aimY / length(aimX, aimY)", y: "-side * aimX / length(aimX, aimY)" },
  });
}

/** The heading is both the way that a particle leaves and its sprite's first angle. */
export function motionOf(
  settings: Settings,
  spawnHeading: string | undefined,
  ease: Ease | undefined,
): Layer {
  const { movement, fixedRotation, spinAcceleration } = settings;
  const own = reversed(settings.heading);
  const drawn = !spawnHeading ? own : own === 0 ? spawnHeading : formula`${spawnHeading} + ${own}`;
  const isApart = fixedRotation !== undefined;
  // `rotation` includes the emitter's turn, which the direction gets by itself.
  const heading = typeof drawn === "number" ? drawn : "heading";
  const turning: Layer =
    movement?.type === "accelerating" && movement.facesMotion
      ? { onUpdate: ["rotation = degrees(atan(vy, vx))"] }
      : {
          inheritRotation: isApart ? undefined : true,
          spin: reversed(settings.spin),
          onUpdate: spinAcceleration
            ? [formula`rotation += ${-spinAcceleration} * (age - dt / 2) * dt`]
            : undefined,
        };
  return joined(
    {
      rotation: isApart ? tidy(-fixedRotation) : heading,
      attributes: heading === "heading" ? { heading: drawn } : undefined,
    },
    movement ? { direction: toward(heading), ...movementOf(movement, heading, ease) } : {},
    turning,
  );
}
