import { isObject } from "../../format/check.js";
import type { Behavior, Layer, Value } from "../../format/generated/public.js";
import { between, formula, joined, toward } from "../writing.js";
import { edgesOf, type Centre } from "./edges.js";
import { FPS, type Options } from "./options.js";
import { drawn, EITHER_WAY, mean, product } from "./values.js";

/** Pixels a second for a `speed` of 1. */
export const PACE = FPS / 2;

/** In degrees, counter-clockwise. */
// prettier-ignore
const HEADINGS = {
  right: 0, "top-right": 45, top: 90, "top-left": 135, left: 180, "bottom-left": 225, bottom: 270, "bottom-right": 315,
};
type Compass = keyof typeof HEADINGS;
const COMPASS = Object.keys(HEADINGS) as Compass[];

/** particles.js's own, with y up. Its diagonals differ in length. */
// prettier-ignore
const VELOCITIES = {
  none: [0, 0], right: [1, 0], "top-right": [0.5, 0.5], top: [0, 1], "top-left": [-0.5, 0.5], left: [-1, 0],
  "bottom-left": [-0.5, -1], bottom: [0, -1], "bottom-right": [0.5, -0.5],
};

/** particles.js draws each axis by itself, so the velocities fill a square. */
export function classicMotion(particles: Options, move: Options): Layer {
  const speed = move.number("speed", 2) * PACE;
  const [isStraight, isRandom] = [move.flag("straight"), move.flag("random")];
  const [x, y] = VELOCITIES[move.choice("direction", "none", ...COMPASS)].map((base) =>
    isStraight
      ? between(isRandom ? 0 : base * speed, base * speed)
      : between((base - 0.5) * speed, (base + 0.5) * speed),
  );
  move.leaveOut("attract", "bounce");
  return joined({ velocity: { x, y } }, edgesOf(particles, move, {}));
}

function centreOf(move: Options, way: "inside" | "outside"): Centre {
  const centre = move.group("center");
  const isPercent = centre.choice("mode", "percent", "precise") === "percent";
  const [x, y] = [centre.number("x", 50), centre.number("y", 50)];
  return {
    way,
    x: isPercent ? formula`${x / 100 - 0.5} * viewWidth` : formula`(${x} - viewWidth / 2)`,
    y: isPercent ? formula`${0.5 - y / 100} * viewHeight` : formula`(viewHeight / 2 - ${y})`,
  };
}

function launchOf(move: Options, factors: Value[]): { layer: Layer; centre?: Centre } {
  const isAngle = /^-?[\d.]+$/.test(String(move.raw("direction")));
  const way = isAngle ? "angle" : move.choice("direction", "none", "random", "inside", "outside", ...COMPASS);
  const angle = move.longForm("angle");
  const width = isObject(move.raw("angle")) ? angle.range("value", 90) : move.range("angle", 90);
  const offset = mean(angle.range("offset", 0));
  const [isStraight, isRandom] = [move.flag("straight"), move.flag("random")];
  const range = move.range("speed", 2);
  move.skip("center");
  if (way === "inside" || way === "outside") {
    const centre = centreOf(move, way);
    return { centre, layer: { attributes: { pace: product(drawn(range), PACE, ...factors) } } };
  }
  const speed = product(drawn(range), PACE, isRandom && range[0] === range[1] ? [0, 1] : 1, ...factors);
  if (speed === 0) return { layer: {} };
  if (way === "none" || way === "random") return { layer: { speed, direction: { y: 1 }, spread: 180 } };
  const heading = way === "angle" ? -move.number("direction", 0) : HEADINGS[way];
  const spread = isStraight ? 0 : Math.min(Math.abs(mean(width)) / 2, 180);
  return { layer: { speed, direction: toward(heading - (isStraight ? 0 : offset)), spread } };
}

function wobbleOf(wobble: Options | undefined): Layer {
  if (!wobble) return {};
  const isSplit = isObject(wobble.raw("speed")) && !wobble.group("speed").has("min");
  const speeds = isSplit ? wobble.group("speed") : wobble;
  const turning = speeds.range(isSplit ? "angle" : "speed", 50);
  const pace = isSplit ? drawn(speeds.range("move", 10)) : 10;
  wobble.skip("move");
  const angle = "wobbleStart + wobblePace * (age - dt / 2)";
  return {
    attributes: {
      wobbleStart: [0, 6.283185],
      wobblePace: product(drawn(turning), FPS / 360),
      wobble: product(drawn(wobble.range("distance", 5)), pace, (FPS * FPS) / 10_000),
    },
    onUpdate: [`x += wobble * cos(${angle}) * dt`, `y -= wobble * abs(sin(${angle})) * dt`],
  };
}

/** tsParticles shakes a particle by functions of its place that are as good as random. */
const VIBRATION: Layer = {
  onUpdate: [..."xy"].map((axis) => `${axis} += sin(2 * pi * random()) * sqrt(${FPS} * dt)`),
};

/** `distance` turns a particle back when it has strayed that far, by tsParticles's own rule. */
function tetherOf(move: Options): Layer {
  const isSplit = isObject(move.raw("distance"));
  const reaches = ["horizontal", "vertical"].map((axis) =>
    isSplit ? move.group("distance").number(axis, 0) : move.number("distance", 0),
  );
  const axes = [..."xy"].filter((_, index) => reaches[index] > 0);
  if (axes.length === 0) return {};
  const way = (axis: string): string => `(${axis} - ${axis}0)`;
  const hasStrayed = axes
    .map((axis) => formula`abs${way(axis)} >= ${reaches["xy".indexOf(axis)]}`)
    .join(" || ");
  const turned = (axis: string): string =>
    `v${axis} = !(${hasStrayed}) ? v${axis} : !strayed ? -v${axis} - v${axis === "x" ? "y" : "x"} / 2 : v${axis} * ${way(axis)} > 0 ? -random() * v${axis} : v${axis}`;
  return {
    attributes: { x0: "x", y0: "y", strayed: 0 },
    onUpdate: [...axes.map(turned), `strayed = ${hasStrayed}`],
  };
}

/** `spin` replaces all other motion: a circle about a point, whose radius may sweep in and out. */
function orbitOf(move: Options, spin: Options): Layer {
  const position = spin.group("position");
  const x = formula`${position.number("x", 50) / 100 - 0.5} * viewWidth`;
  const y = formula`${0.5 - position.number("y", 50) / 100} * viewHeight`;
  const widest = "max(viewWidth, viewHeight) / 2";
  move.skip(...move.keys);
  return {
    attributes: {
      orbit: `length(x - ${x}, y - ${y})`,
      orbitAngle: [0, 6.283185],
      orbitPace: product(drawn(move.range("speed", 2)), PACE / 100, EITHER_WAY),
      sweep: product(drawn(spin.range("acceleration", 0)), FPS),
    },
    onUpdate: [
      "orbit += sweep * dt",
      `sweep = orbit < 0 || orbit > ${widest} ? -sweep : sweep`,
      `orbit = clamp(orbit, 0, ${widest})`,
      `orbitAngle += orbitPace * (1 - orbit / (2 * ${widest})) * dt`,
      `x = ${x} + orbit * cos(orbitAngle)`,
      `y = ${y} + orbit * sin(orbitAngle)`,
    ],
  };
}

/** Without `move.enable`, a wobble or the pointer may still take a particle to a side. */
export function stillMotion(particles: Options, isPushed: boolean): Layer {
  const wobble = particles.feature("wobble");
  if (!wobble && !isPushed) return {};
  const move = particles.group("move");
  move.skip(...move.keys);
  return joined(wobbleOf(wobble), edgesOf(particles, move, {}));
}

/** `slowing` multiplies all motion, and `bySize` the first speed alone. */
export function motionOf(particles: Options, move: Options, slowing: Value, bySize: Value): Layer {
  const spin = move.feature("spin");
  if (spin) return orbitOf(move, spin);
  // Each frame takes `decay` off the velocity before it moves. The factor makes a drag cover the same distance.
  const decay = drawn(move.range("decay", 0, 0).map((each) => Math.min(each, 0.999)) as [number, number]);
  const isDrawn = typeof decay !== "number";
  const drag = isDrawn ? `${-FPS} * log(1 - decay)` : -FPS * Math.log(1 - decay);
  const lag = isDrawn
    ? "(decay > 0.0001 ? (1 - 1 / decay) * log(1 - decay) : 1)"
    : decay
      ? (1 - 1 / decay) * Math.log(1 - decay)
      : 1;
  const { layer, centre } = launchOf(move, [slowing, lag, move.flag("size") ? bySize : 1]);

  // A particle of no speed feels no force either.
  const force = product(FPS, slowing, lag, move.range("speed", 2).some(Boolean) ? 1 : 0);
  const gravity = move.feature("gravity");
  const up = gravity?.flag("inverse") ? 1 : -1;
  const x = product(drawn(move.range("drift", 0)), force);
  const y = gravity ? product(drawn(gravity.range("acceleration", 9.81)), force, up) : 0;
  const fastest = gravity ? product(mean(gravity.range("maxSpeed", 50, 0)), FPS, slowing, up) : 0;
  const behaviors: Behavior[] = drag ? [{ type: "drag", rate: product(drag) }] : [];
  move.leaveOut("attract", "path");
  return joined(
    isDrawn ? { attributes: { decay } } : {},
    layer,
    {
      acceleration: x || y ? { x, y } : undefined,
      behaviors,
      onUpdate: y && fastest ? [formula`vy = ${up > 0 ? "min" : "max"}(vy, ${fastest})`] : undefined,
    },
    move.flag("vibrate") ? VIBRATION : {},
    tetherOf(move),
    wobbleOf(particles.feature("wobble")),
    edgesOf(particles, move, { centre, falls: gravity && (up > 0 ? "top" : "bottom") }),
  );
}
