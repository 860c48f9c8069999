// What renderers get of a layer, as the fields of the kernel's `Shown`.
import { frameCount } from "../../format/rules.js";
import type { Shown } from "../../kernel/generated/abi.js";
import { assignedAttributes, isAnimated } from "../changes.js";
import type { Context } from "../context.js";
import { add, finite, least, most, mul, ratio } from "../ir/arithmetic.js";
import { apply, asColumn, owner, type Term } from "../ir/graph.js";
import { named, ONES, scaled, times, type Vec } from "../ir/vectors.js";
import type { State } from "../state.js";
import { bake } from "./channels.js";
import { meshScaleOf, withLength } from "./mesh-pose.js";
import { bladeAxisOf, orientationOf } from "./orientation.js";
import type { ShownParticle } from "./shown.js";

export type ShownFields = Partial<Record<keyof typeof Shown, Term>>;

export interface Curves {
  sizeCurve: Float32Array | null;
  colorCurve: Float32Array | null;
}

/** With the share of the next frame as its fraction. Frames that play once end on the last. */
function blendedFrame(context: Context, { age, life, fps, frame, startFrame }: State): Term {
  const { sprite, scripts } = context.layer;
  const frames = frameCount(sprite);
  const played = sprite.fps === undefined ? least(mul(ratio(age, life), frames), frames - 1) : mul(age, fps);
  const isOwn = isAnimated(context) && !assignedAttributes(context).includes("frame") && scripts.length === 0;
  const start = finite(isOwn ? add(startFrame, played) : frame);
  return apply("cycleFrames", { age: 0, slack: 0, fps: 0, start, frames }).result;
}

/** The emitter's tint and, if a param gives it, its brightness. A plain number is in the layer's style instead. */
export function glowOf({ layer: { render } }: Context, { tint, scope }: ShownParticle): Vec {
  return typeof render.brightness === "number"
    ? tint
    : times(tint, scope.value("render.brightness", render.brightness));
}

function wholeColor({ channels }: ShownParticle): Vec {
  return [channels.r.whole(), channels.g.whole(), channels.b.whole()];
}

/** Curves need only the ratio of these two, so a soft layer's `life` carries its scale. No vertex attribute is free. */
function ageFields(
  { layer }: Context,
  { state, emitterScale }: ShownParticle,
  hasCurve: boolean,
): ShownFields {
  if (layer.render.softness === 0)
    return hasCurve ? { age: state.age, life: state.life } : { age: 0, life: 1 };
  return { age: hasCurve ? mul(ratio(state.age, state.life), emitterScale) : 0, life: emitterScale };
}

function spriteFields(
  context: Context,
  shown: ShownParticle,
  { sizeCurve, colorCurve }: Curves,
): ShownFields {
  const { render, sprite } = context.layer;
  const { state, channels } = shown;
  const { flip, rotation, axis } = orientationOf(context, shown);
  const hasCurve = sizeCurve !== null || colorCurve !== null;
  const isBlended = sprite.blendFrames && frameCount(sprite) > 1;
  const [r, g, b] = scaled([channels.r.base, channels.g.base, channels.b.base], glowOf(context, shown));
  return {
    ...ageFields(context, shown, hasCurve),
    size: mul(mul(channels.size.base, shown.scale), flip),
    rotation,
    frame: render.mode === "mesh" ? 0 : isBlended ? blendedFrame(context, state) : shown.frame,
    r,
    g,
    b,
    a: mul(channels.a.base, shown.opacity),
    ux: axis[0],
    uy: axis[1],
    uz: axis[2],
  };
}

/**
 * No vertex attribute is free for a mesh's scale. So its curves are applied here, which frees that of the age, and its
 * height is the length of its axis, and its depth is its frame.
 */
function scaledMeshFields(
  context: Context,
  shown: ShownParticle,
  fields: ShownFields,
  scale: Vec,
): ShownFields {
  const { channels } = shown;
  const { flip, axis } = orientationOf(context, shown);
  const size = mul(channels.size.whole(), shown.scale);
  const [r, g, b] = scaled(wholeColor(shown), glowOf(context, shown));
  const [ux, uy, uz] = withLength(axis, mul(size, scale[1]));
  const a = mul(channels.a.whole(), shown.opacity);
  // A size of 0 would hide it, and lose the sign of its mirror.
  return {
    ...fields,
    size: mul(mul(size, most(scale[0], 1e-6)), flip),
    frame: mul(size, scale[2]),
    ux,
    uy,
    uz,
    r,
    g,
    b,
    a,
  };
}

function bladeFields(context: Context, shown: ShownParticle): ShownFields {
  const { axis } = context.layer.render;
  if (!axis) return {};
  const [bladeX, bladeY, bladeZ] = bladeAxisOf(context, shown, axis);
  return { bladeX, bladeY, bladeZ };
}

function lightFields({ layer: { light } }: Context, shown: ShownParticle): ShownFields {
  if (!light) return {};
  const scope = shown.scope.at("light");
  const power = mul(mul(scope.value("intensity", light.intensity), shown.channels.a.whole()), shown.opacity);
  const [r, g, b] = light.color ? scope.color("color", light.color) : wholeColor(shown);
  const [lightR, lightG, lightB] = times(scaled([r, g, b], shown.tint), power);
  return { lightR, lightG, lightB, lightRadius: mul(scope.value("radius", light.radius), shown.pose.scale) };
}

function linkFields(context: Context, shown: ShownParticle): ShownFields {
  const { links } = context.layer;
  if (!links) return {};
  const scope = shown.scope.at("links");
  const [r, g, b, a = 1] = links.color ? scope.color("color", links.color) : wholeColor(shown);
  const [linkR, linkG, linkB] = scaled([r, g, b], glowOf(context, shown));
  const opacity = mul(a, shown.opacity);
  return {
    linkWidth: mul(scope.value("width", links.width), shown.emitterScale),
    linkR,
    linkG,
    linkB,
    linkAlpha: mul(scope.value("alpha", links.alpha), opacity),
    pointerAlpha: mul(scope.value("pointerAlpha", links.pointerAlpha), opacity),
  };
}

export function stripFields(context: Context, shown: ShownParticle): ShownFields {
  const { render, trail } = context.layer;
  if (render.mode !== "ribbon" && !trail) return {};
  const { state, channels } = shown;
  const glow = glowOf(context, shown);
  const [ribbonR, ribbonG, ribbonB] = scaled(wholeColor(shown), glow);
  const [trailR, trailG, trailB] = scaled(trail?.inheritColor ? wholeColor(shown) : ONES, glow);
  return {
    stripAge: state.age,
    stripWidth: mul(channels.size.whole(), shown.scale),
    stripAlpha: mul(channels.a.whole(), shown.opacity),
    ...(render.mode === "ribbon" && {
      ribbonR,
      ribbonG,
      ribbonB,
      strip: state.strip,
      ...bladeFields(context, shown),
    }),
    ...(trail && { trailR, trailG, trailB }),
    ...(trail && render.sort && { owner: owner() }),
  };
}

export function compileDrawing(context: Context, shown: ShownParticle): Curves & { fields: ShownFields } {
  const { mode } = context.layer.render;
  const { size, r, g, b, a } = shown.channels;
  const hasSprites = mode !== "none" && mode !== "ribbon";
  const scale = meshScaleOf(context, shown);
  const curves = {
    sizeCurve: hasSprites && !scale ? bake([size]) : null,
    colorCurve: hasSprites && !scale ? bake([r, g, b, a]) : null,
  };
  const sprites = hasSprites ? spriteFields(context, shown, curves) : {};
  const fields = scale ? scaledMeshFields(context, shown, sprites, scale) : sprites;
  // The kernel reads these itself.
  const columns: ShownFields = {
    ...named(shown.position),
    ...lightFields(context, shown),
    ...stripFields(context, shown),
  };
  for (const name of Object.keys(columns) as (keyof ShownFields)[])
    fields[name] = asColumn(columns[name] as Term);
  return { ...curves, fields: { ...fields, ...linkFields(context, shown) } };
}
