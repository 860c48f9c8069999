// The form of versions 1 to 4 and of their editor, with the meaning that version 5's `upgradeConfig` gives it.
import { found } from "../../format/wording.js";
import type { Fields } from "../fields.js";
import { readColor, readCurve, readNumber } from "./curves.js";
import { chainsOf, mentionOf, pairOf, rectOf } from "./settings.js";
import type { Movement, Pair, Scaled, Settings, Spawn } from "./settings.js";

/** Some are read only beside certain others, and none beside `behaviors`. */
// prettier-ignore
export const LEGACY_KEYS = [
  "alpha", "scale", "color", "speed", "minimumScaleMultiplier", "minimumSpeedMultiplier", "acceleration", "maxSpeed",
  "extraData", "startRotation", "rotationSpeed", "rotationAcceleration", "noRotation", "blendMode", "orderedArt",
  "spawnType", "spawnRect", "spawnCircle", "spawnPolygon", "angleStart", "particleSpacing",
];

/** The multiplier is inside a curve with a start and an end, and beside one with a list. */
function scaledOf(file: Fields, key: string, multiplier: string): Scaled | undefined {
  if (!file.has(key)) return undefined;
  const curve = readCurve(file, key, readNumber);
  const isInside = typeof file.raw(key) === "object" && !file.group(key).has("list");
  return { curve, factor: [(isInside ? file.group(key) : file).number(multiplier, 1), 1] };
}

function movementOf(file: Fields): Movement | undefined {
  const speed = scaledOf(file, "speed", "minimumSpeedMultiplier");
  const values = speed?.curve.keys.map(([, [value]]) => value) ?? [0];
  const start: Pair = [values[0] * (speed?.factor[0] ?? 1), values[0]];
  const acceleration = pairOf(file.group("acceleration"), "x", "y");
  if (acceleration.some(Boolean)) {
    const [maxSpeed, facesMotion] = [file.number("maxSpeed", 0), !file.flag("noRotation")];
    return { type: "accelerating", speed: start, acceleration, maxSpeed, facesMotion };
  }
  if (!speed) return undefined;
  const extra = file.group("extraData");
  const path = extra.text("path");
  if (path) return { type: "path", speed, path, mention: mentionOf(extra, "path") };
  if (values.every((value) => value === values[0])) return { type: "steady", speed: start };
  return { type: "curve", speed, mention: mentionOf(file, "speed") };
}

function spawnOf(file: Fields): Spawn | undefined {
  const type = file.text("spawnType") ?? "point";
  if (type === "rect") return rectOf(file.group("spawnRect"));
  if (type === "polygonalChain") return chainsOf(file, "spawnPolygon");
  if (type === "burst") {
    const [start, spacing] = pairOf(file, "angleStart", "particleSpacing");
    return { type: "burst", start, spacing, distance: 0 };
  }
  if (type === "circle" || type === "ring") {
    const circle = file.group("spawnCircle");
    const [[inner, outer], isRing] = [pairOf(circle, "minR", "r"), type === "ring"];
    return {
      type: "torus",
      centre: pairOf(circle, "x", "y"),
      radius: [isRing ? inner : 0, outer],
      turnsHeading: isRing,
    };
  }
  if (type !== "point")
    file.warn("spawnType", `${found(type)} is unknown, so particles start from a point, as in Pixi.`);
  return undefined;
}

/** `textures` are the names that the caller gave, as the file has none. */
export function readLegacy(file: Fields, textures: string[]): Settings {
  return {
    spawn: spawnOf(file),
    movement: movementOf(file),
    heading: pairOf(file.group("startRotation"), "min", "max"),
    spin: pairOf(file.group("rotationSpeed"), "min", "max"),
    spinAcceleration: file.number("rotationAcceleration", 0),
    fixedRotation: file.flag("noRotation") ? 0 : undefined,
    scale: scaledOf(file, "scale", "minimumScaleMultiplier"),
    alpha: file.has("alpha") ? readCurve(file, "alpha", readNumber) : undefined,
    color: file.has("color") ? readCurve(file, "color", readColor) : undefined,
    blend: { name: file.text("blendMode") ?? "normal", mention: mentionOf(file, "blendMode") },
    art: {
      type: file.flag("orderedArt") ? "ordered" : "random",
      names: textures,
      mention: mentionOf(file, "textures"),
    },
  };
}
