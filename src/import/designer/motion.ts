import type { Layer, Value } from "../../format/generated/public.js";
import type { Fields } from "../fields.js";
import { formula, joined, tidy, toward, vector } from "../writing.js";
import { drawn, scaled, varied, type Dialect, type Varied } from "./varied.js";

/** The `positionType` under which Cocos Creator moves particles with their emitter. */
const GROUPED = 2;

/** A constant goes straight into a formula; a value that varies needs an attribute. */
function named(values: Record<string, Value>): {
  attributes: Layer["attributes"];
  terms: Record<string, Value>;
} {
  const entries = Object.entries(values);
  const varying = entries.filter(([, value]) => typeof value !== "number");
  return {
    attributes: varying.length > 0 ? Object.fromEntries(varying) : undefined,
    terms: Object.fromEntries(
      entries.map(([name, value]) => [name, typeof value === "number" ? value : name]),
    ),
  };
}

/** Sprites turn clockwise, from one angle to another over a life. */
function turning(file: Fields, heading?: Value): Layer {
  const [start, end] = ["rotationStart", "rotationEnd"].map((key) => drawn(scaled(varied(file, key), -1)));
  const from = heading === undefined && typeof start !== "number" ? "rotation" : start;
  return { rotation: heading ?? start, spin: start === end ? 0 : formula`(${end} - ${from}) / life` };
}

/** Away from and around the place where the emitter was at the birth, which in local space is the origin. */
function pulls(radial: Varied, tangential: Varied, isLocal: boolean): Layer {
  const { attributes, terms } = named({ radial: drawn(radial), tangential: drawn(tangential) });
  if (terms.radial === 0 && terms.tangential === 0) return {};
  const [dx, dy, down, both] = isLocal
    ? ["x", "y", "-y", "x, y"]
    : ["(x - birthX)", "(y - birthY)", "(birthY - y)", "x - birthX, y - birthY"];
  const part = (outward: string, around: string): string => {
    const products = [
      terms.radial === 0 ? [] : formula`${terms.radial} * ${outward}`,
      terms.tangential === 0 ? [] : formula`${terms.tangential} * ${around}`,
    ];
    return formula`(${products.flat().join(" + ")}) / length(${both})`;
  };
  return { attributes, behaviors: [{ type: "gravity", x: part(dx, down), y: part(dy, dx) }] };
}

/** `flip` multiplies all motion, and `up` is -1 where the file's y points down. */
function gravityMode(file: Fields, flip: number, up: number, isLocal: boolean): Layer {
  const angle = scaled(varied(file, "angle"), up);
  const [width, height] = [..."xy"].map(
    (axis) => 2 * Math.abs(file.number(`sourcePositionVariance${axis}`, 0)),
  );
  const speed = varied(file, "speed");
  const radial = varied(file, "radialAcceleration", "radialAccelVariance");
  const tangential = varied(
    file,
    "tangentialAcceleration",
    file.spelling("tangentialAccelVariance", "tangentialAccelVariation"),
  );
  const size = vector(width, height);
  // Beyond 180 degrees each way, some directions are drawn twice as often as the others.
  const aim: Layer =
    angle.variance > 180 && angle.variance % 180 !== 0
      ? { attributes: { heading: drawn(angle) }, direction: toward("heading") }
      : { direction: toward(angle.base), spread: tidy(Math.min(angle.variance, 180)) };
  const facing = flip < 0 ? "degrees(atan(-vy, -vx))" : "degrees(atan(vy, vx))";
  return joined(
    { shape: size && { type: "box", size } },
    aim,
    {
      speed: drawn(scaled(speed, flip)),
      acceleration: vector(file.number("gravityx", 0) * flip, file.number("gravityy", 0) * flip * up),
    },
    pulls(scaled(radial, flip), scaled(tangential, flip * up), isLocal),
    turning(file, file.flag("rotationIsDir") ? facing : undefined),
  );
}

/** The place is a formula of the age, so it is exact at any frame rate. */
function radiusMode(file: Fields, dialect: Dialect, yFactor: number): Layer {
  const [start, end, turn] = ["maxRadius", "minRadius", "rotatePerSecond"].map((key) => {
    const { base, variance } = varied(file, key);
    return { base: dialect === "plist" && file.has("configName") ? Math.trunc(base) : base, variance };
  });
  const keepsStart = dialect === "plist" && end.base === -1;
  const { attributes, terms } = named({
    startRadius: drawn(start),
    endRadius: keepsStart ? 0 : drawn(end),
    startAngle: drawn(varied(file, "angle")),
    orbit: drawn(turn),
  });
  const radius = keepsStart ? terms.startRadius : formula`mix(${terms.startRadius}, ${terms.endRadius}, t)`;
  const angle = formula`radians(${terms.startAngle} + ${terms.orbit} * age)`;
  const sign = yFactor === 1 ? "-" : yFactor === -1 ? "" : formula`${-yFactor} * `;
  const offset = { x: formula`-cos(${angle}) * ${radius}`, y: formula`${sign}sin(${angle}) * ${radius}` };
  return joined({ attributes, offset }, turning(file));
}

// prettier-ignore
const KEYS_OF_EITHER_MODE = [
  "speed", "speedVariance", "gravityx", "gravityy", "sourcePositionVariancex", "sourcePositionVariancey", "rotationIsDir",
  "radialAcceleration", "radialAccelVariance", "tangentialAcceleration", "tangentialAccelVariance", "tangentialAccelVariation",
  "maxRadius", "maxRadiusVariance", "minRadius", "minRadiusVariance", "rotatePerSecond", "rotatePerSecondVariance",
];

export function motionOf(file: Fields, dialect: Dialect, yUp: boolean | undefined): Layer {
  const typeKey = file.spelling("emitterType", "particleType");
  const type = file.number(typeKey, 0);
  if (type !== 0 && type !== 1) file.refuse(typeKey, "0 (gravity) or 1 (radius)");
  file.skip(...KEYS_OF_EITHER_MODE);
  const flipped = file.number("yCoordFlipped", dialect === "plist" ? 1 : 0);
  if (dialect === "pex" && flipped === 1 && yUp === undefined)
    file.warn("yCoordFlipped", "ignored, as in Starling. If the effect is upside down, import it with yUp.");
  const [flip, up] = dialect === "plist" ? [flipped, 1] : [1, yUp ? 1 : -1];
  const isGrouped = file.number("positionType", 0) === GROUPED;
  const isLocal = dialect === "plist" ? isGrouped : type === 1;
  return joined(
    { space: isLocal ? "local" : undefined },
    type === 0 ? gravityMode(file, flip, up, isLocal) : radiusMode(file, dialect, flip * up),
  );
}
