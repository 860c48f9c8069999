// The keys that have an effect only beside certain others. Only the command and the editor read this.
import type { Layer } from "../generated/public.js";
import { isSurface, SIDES } from "../rules.js";

/** Where a key stands, as its file has it: with no defaults filled in. */
export interface Site {
  layer: Layer;
  dimensions: number;
  /** The object that has the key. */
  owner: Record<string, unknown>;
}

export interface Condition {
  /** Paths from the layer, apart by spaces. `[]` is each item of a list, and `[type]` those of that type. */
  keys: string;
  /** Completes "it does nothing …". */
  where: string;
  isUnused(site: Site): boolean;
}

const modeOf = ({ render }: Layer): string => render?.mode ?? "billboard";
const isIn = (layer: Layer, ...modes: string[]): boolean => modes.includes(modeOf(layer));
const isOpaque = (layer: Layer): boolean =>
  (layer.render?.blend ?? (isIn(layer, "mesh") && "opaque")) === "opaque";

function hasUvs({ render: { mesh = "cube" } = {} }: Layer): boolean {
  if (typeof mesh === "string") return !["sphere", "rock", "shard"].includes(mesh);
  return !("positions" in mesh) || mesh.uvs !== undefined;
}

function hasFrames({ sprite: { frames, columns = 1, rows = 1 } = {} }: Layer): boolean {
  return (typeof frames === "object" ? frames.length : (frames ?? columns * rows)) > 1;
}

/** Whether one of its expressions may read an attribute. */
function reads(part: unknown, name: string): boolean {
  if (typeof part === "string") return new RegExp(`\\b${name}\\b`).test(part);
  if (typeof part !== "object" || part === null || ArrayBuffer.isView(part)) return false;
  // A mesh's lists are too long to make entries of.
  if (Array.isArray(part)) return part.some((each) => reads(each, name));
  return Object.entries(part).some(([key, each]) => key !== "blend" && key !== "name" && reads(each, name));
}

function inLayer(keys: string, where: string, isUnused: (layer: Layer) => boolean): Condition {
  return { keys, where, isUnused: ({ layer }) => isUnused(layer) };
}

function inOwner(keys: string, where: string, isUnused: (owner: Site["owner"]) => boolean): Condition {
  return { keys, where, isUnused: ({ owner }) => isUnused(owner) };
}

const quoted = (modes: string[]): string => modes.map((mode) => `"${mode}"`).join(" or ");

function onlyIn(keys: string, ...modes: string[]): Condition {
  return inLayer(keys, `unless render.mode is ${quoted(modes)}`, (layer) => !isIn(layer, ...modes));
}

function notIn(keys: string, ...modes: string[]): Condition {
  return inLayer(keys, `where render.mode is ${quoted(modes)}`, (layer) => isIn(layer, ...modes));
}

/** A key gets the warning of the first that holds. */
export const CONDITIONS: readonly Condition[] = [
  onlyIn("render.mesh render.align render.scale render.turn render.material", "mesh"),
  onlyIn("render.smooth", "ribbon"),
  onlyIn("render.stretch", "stretched"),
  notIn("render.axis", "point", "stretched", "none"),
  notIn("render.aspect", "ribbon", "none"),
  notIn("sprite.pivot sprite.blendFrames", "mesh", "ribbon", "none"),
  notIn(
    "sprite.texture sprite.scroll sprite.tile render.lit render.gradient render.dissolve textures onPixel",
    "none",
  ),
  inLayer(
    "render.blend render.order render.brightness render.softness render.fog render.distortion sprite.filter",
    'where render.mode is "none" and there is no trail',
    (layer) => isIn(layer, "none") && !layer.trail && !layer.links,
  ),
  inLayer(
    "render.sort",
    'where render.mode is "ribbon" or "none" and there is no trail',
    (layer) => isIn(layer, "ribbon", "none") && !layer.trail,
  ),
  inLayer(
    "rotation spin inheritRotation",
    'where render.mode is "stretched" or "ribbon"',
    (layer) => isIn(layer, "stretched", "ribbon") && !reads(layer, "rotation"),
  ),
  inLayer("inheritRotation", "for a mesh that turns with its emitter already", (layer) => {
    const { mesh, align, scale, turn } = layer.render ?? {};
    return (
      isIn(layer, "mesh") && (layer.space === "local" || Boolean(align ?? scale ?? turn) || isSurface(mesh))
    );
  }),
  inLayer(
    "sprite.texture sprite.scroll sprite.tile",
    "on a mesh that has no uvs",
    (layer) => isIn(layer, "mesh") && !hasUvs(layer),
  ),
  inLayer("sprite.fps sprite.blendFrames", "with only one frame", (layer) => !hasFrames(layer)),
  inLayer(
    "sprite.fps sprite.startFrame",
    "on a mesh or a ribbon, which shows only the first frame",
    (layer) => isIn(layer, "mesh", "ribbon") && !reads(layer, "frame"),
  ),
  inLayer(
    "render.softness",
    "in an opaque layer",
    (layer) => isOpaque(layer) && !layer.trail && !layer.links,
  ),
  inLayer(
    "alpha",
    'in an opaque layer. Set render.blend to "alpha", or shrink it with size',
    (layer) =>
      isOpaque(layer) &&
      !layer.render?.material &&
      !layer.trail &&
      !layer.light &&
      !layer.onPixel &&
      !reads(layer, "(alpha|a)"),
  ),
  inLayer(
    "render.lit render.fog render.brightness",
    "in a distortion layer, which is not seen",
    ({ render }) => Boolean(render?.distortion),
  ),
  inLayer("textures", "without onPixel", ({ onPixel }) => !onPixel?.length),
  inOwner("render.dissolve.edgeColor", "with an edge of 0", ({ edge }) => edge === 0),
  inOwner("links.pointerAlpha", "without a pointerDistance", ({ pointerDistance }) => !pointerDistance),
  inOwner("links.alpha", "with a distance of 0", ({ distance }) => distance === 0),
  inOwner("shape.align shape.lineHeight", "with only one line", ({ text }) => !String(text).includes("\n")),
  inLayer("direction spread", "without a speed", ({ speed }) => !speed),
  inLayer("whenFull", "without a capacity", ({ capacity }) => capacity === undefined),
  inOwner(
    "emit.total",
    "without a rate, bursts or perDistance",
    ({ rate, bursts, perDistance }) => !rate && !bursts && !perDistance,
  ),
  inOwner("emit.bursts[].interval", "with only one cycle", ({ cycles = 1 }) => cycles === 1),
  {
    keys: "emit.bursts[].time",
    where: "at or after the layer's duration, where the burst never fires",
    isUnused: ({ layer: { duration = Infinity }, owner }) => Number(owner.time) >= duration,
  },
  inOwner("shape.surface", "for a shape that has no inside", ({ type = "point" }) =>
    ["point", "line", "mesh", "path", "image", "text"].includes(type as string),
  ),
  inOwner(
    "subEmitters[].align",
    "at a birth or along a life, where nothing is hit",
    ({ on, align }) => align === "normal" && (on === "birth" || on === "life"),
  ),
  inOwner(
    "behaviors[attractor].softening behaviors[repeller].softening",
    'unless falloff is "inverseSquare"',
    ({ falloff = "inverseSquare" }) => falloff !== "inverseSquare",
  ),
  inOwner(
    "behaviors[collider].bounce behaviors[collider].friction",
    'unless response is "bounce"',
    ({ response = "bounce" }) => response !== "bounce",
  ),
  inOwner(
    "behaviors[edges].bounce",
    'unless a side is "bounce"',
    (edges) => !SIDES.some((side) => (edges[side] ?? edges.response) === "bounce"),
  ),
  inOwner("behaviors[edges].response", "where all four sides have their own", (edges) =>
    SIDES.every((side) => edges[side]),
  ),
  inLayer("behaviors[collider].energyLoss", "in a layer without energy", ({ energy }) => !energy),
  inOwner(
    "behaviors[collider].shape.rotation behaviors[collector].shape.rotation behaviors[].region.rotation",
    "for a sphere",
    ({ type }) => type === "sphere",
  ),
  {
    keys: "velocity.z acceleration.z direction.z behaviors[wind].velocity.z",
    where: "in a 2D effect",
    isUnused: ({ dimensions }) => dimensions === 2,
  },
];
