// The form of version 5, with a list of behaviours.
import { found } from "../../format/wording.js";
import type { Fields } from "../fields.js";
import type { Shelf } from "../images/shelf.js";
import { checkLimit } from "../limits.js";
import { constant, readColor, readCurve, readNumber } from "./curves.js";
import { chainsOf, mentionOf, pairOf, rectOf } from "./settings.js";
import type { Animation, Art, Scaled, Settings, Spawn } from "./settings.js";

function scaledOf(config: Fields, key: string): Scaled {
  return { curve: readCurve(config, key, readNumber), factor: [config.number("minMult", 1), 1] };
}

/** A config in a program holds `Texture` objects, and one in a file their names. */
function nameOf(fields: Fields, key: string, shelf: Shelf): string {
  const raw = fields.raw(key);
  if (typeof raw === "object" && raw !== null && "width" in raw) return shelf.hold(raw);
  return fields.text(key) ?? fields.refuse(key, "a texture's name");
}

function stills(type: "random" | "ordered", config: Fields, shelf: Shelf): Art {
  const list = config.list("textures");
  return {
    type,
    names: list.keys.map((index) => nameOf(list, index, shelf)),
    mention: mentionOf(config, "textures"),
  };
}

function animated(config: Fields, key: string, anims: Fields[], shelf: Shelf): Art {
  checkLimit("animations", anims.length, "The number of animations");
  let total = 0;
  const animations = anims.map((anim): Animation => {
    const list = anim.list("textures");
    if (list.keys.length === 0) anim.refuse("textures", "at least one texture");
    const frames = list.keys.flatMap((index) => {
      const repeated = "texture" in Object(list.raw(index)) && list.group(index);
      const count = repeated ? Math.max(Math.ceil(repeated.number("count", 1)), 1) : 1;
      checkLimit("frames", (total += count), "The number of frames");
      return Array<string>(count).fill(
        repeated ? nameOf(repeated, "texture", shelf) : nameOf(list, index, shelf),
      );
    });
    const rate = anim.raw("framerate") === "matchLife" ? -1 : anim.number("framerate", 0);
    return { frames, fps: rate < 0 ? undefined : rate || 60, loops: anim.flag("loop") };
  });
  return { type: "animated", animations, mention: mentionOf(config, key) };
}

function shapeOf(config: Fields): Spawn {
  const type = config.text("type");
  if (type === "polygonalChain") return chainsOf(config, "data");
  if (type !== "rect" && type !== "torus" && type !== "circle")
    config.refuse("type", '"rect", "torus", "circle" or "polygonalChain"');
  const data = config.group("data");
  if (type === "rect") return rectOf(data);
  const [centre, radius] = [pairOf(data, "x", "y"), pairOf(data, "innerRadius", "radius")];
  return { type: "torus", centre, radius, turnsHeading: data.flag("affectRotation") };
}

const BEHAVIORS: Record<string, (config: Fields, shelf: Shelf) => Settings> = {
  alpha: (config) => ({ alpha: readCurve(config, "alpha", readNumber) }),
  alphaStatic: (config) => ({ alpha: constant(readNumber(config, "alpha")) }),
  color: (config) => ({ color: readCurve(config, "color", readColor) }),
  colorStatic: (config) => ({ color: constant(readColor(config, "color")) }),
  scale: (config) => ({ scale: scaledOf(config, "scale") }),
  scaleStatic: (config) => ({ scale: { curve: constant([1]), factor: pairOf(config, "min", "max") } }),
  moveSpeedStatic: (config) => ({ movement: { type: "steady", speed: pairOf(config, "min", "max") } }),
  moveSpeed: (config) => ({
    movement: { type: "curve", speed: scaledOf(config, "speed"), mention: mentionOf(config, "speed") },
  }),
  moveAcceleration: (config) => ({
    movement: {
      type: "accelerating",
      speed: pairOf(config, "minStart", "maxStart"),
      acceleration: pairOf(config.group("accel"), "x", "y"),
      maxSpeed: config.number("maxSpeed", 0),
      facesMotion: config.flag("rotate"),
    },
  }),
  movePath: (config) => ({
    movement: {
      type: "path",
      speed: scaledOf(config, "speed"),
      path: config.text("path") ?? "x",
      mention: mentionOf(config, "path"),
    },
  }),
  rotationStatic: (config) => ({ heading: pairOf(config, "min", "max") }),
  rotation: (config) => ({
    heading: pairOf(config, "minStart", "maxStart"),
    spin: pairOf(config, "minSpeed", "maxSpeed"),
    spinAcceleration: config.number("accel", 0),
  }),
  noRotation: (config) => ({ fixedRotation: config.number("rotation", 0) }),
  blendMode: (config) => ({
    blend: { name: config.text("blendMode") ?? "normal", mention: mentionOf(config, "blendMode") },
  }),
  textureSingle: (config, shelf) => ({
    art: { type: "random", names: [nameOf(config, "texture", shelf)], mention: mentionOf(config, "texture") },
  }),
  textureRandom: (config, shelf) => ({ art: stills("random", config, shelf) }),
  textureOrdered: (config, shelf) => ({ art: stills("ordered", config, shelf) }),
  animatedSingle: (config, shelf) => ({ art: animated(config, "anim", [config.group("anim")], shelf) }),
  animatedRandom: (config, shelf) => ({ art: animated(config, "anims", config.groups("anims"), shelf) }),
  spawnPoint: () => ({}),
  spawnShape: (config) => ({ spawn: shapeOf(config) }),
  spawnBurst: (config) => {
    const [start, spacing] = pairOf(config, "start", "spacing");
    return { spawn: { type: "burst", start, spacing, distance: config.number("distance", 0) } };
  },
};

export function readBehaviors(file: Fields, shelf: Shelf): Settings {
  const settings: Settings = {};
  for (const behavior of file.groups("behaviors")) {
    const type = behavior.text("type") ?? "";
    behavior.skip("config");
    if (!Object.hasOwn(BEHAVIORS, type)) {
      behavior.warn("type", `the behaviour ${found(type)} is not one of Pixi's own, and is left out.`);
      continue;
    }
    const part = BEHAVIORS[type](behavior.group("config"), shelf);
    const twice = Object.keys(part).find((key) => key in settings);
    if (twice)
      behavior.warn("type", `${found(type)} replaces an earlier behaviour's ${twice}; Pixi would run both.`);
    Object.assign(settings, part);
  }
  return settings;
}
