// What renderers get of a layer, and the program that works out whatever its state does not already hold.
import { frameCount } from "../format/rules.js";
import { parseColor } from "../format/values.js";
import { World } from "../kernel/generated/abi.js";
import { add, finite, least, lerp, most, mul, ratio, sineCosine, sub } from "./arithmetic.js";
import { assignedAttributes, isAnimated } from "./changes.js";
import type { Context } from "./context.js";
import { combined, pointOut, SAME_FRAME, turn, vectorOut, type Frame } from "./frames.js";
import { bake, lookOf, type Look } from "./look.js";
import { asState, POSITION, PREVIOUS, vectorOf, VELOCITY, type State } from "./state.js";
import { apply, gather, type Term } from "./terms.js";
import { lengthOf, perAxis, times, unit, ZERO, type Vec } from "./vectors.js";
import { scopeAt, shownName, shownPlace, sprite, viewOf, withinRange, type View } from "./views.js";

export interface Drawing {
  /** For each attribute of a `DrawBatch`, a constant or the name of a column. */
  attributes: Record<string, number | string>;
  /** The columns that the kernel's `Picture` reads, by the names of its fields. */
  sources: Record<string, string>;
  /** Where the state's columns are not enough. */
  present: View | undefined;
  sizeCurve: Float32Array | null;
  colorCurve: Float32Array | null;
}

function secondsBehind({ variant, running }: Context, lag: Term): Term {
  return mul(mul(lag, variant.fixedStep), running);
}

/** The state a share of a fixed step ago. */
function lagging(context: Context, state: State, lag: Term): State {
  const position = perAxis((axis) => lerp(state[POSITION[axis]], state[PREVIOUS[axis]], lag));
  const age = most(sub(state.age, secondsBehind(context, lag)), 0);
  return { ...state, ...asState(POSITION, position), age };
}

/** With the share of the next frame as its fraction. Frames that play once end on the last. */
function blendedFrame(context: Context, { age, life, fps, frame, startFrame }: State): Term {
  const frames = frameCount(context.layer.sprite);
  const played =
    context.layer.sprite.fps === undefined ? least(mul(ratio(age, life), frames), frames - 1) : mul(age, fps);
  const isOwn =
    isAnimated(context) &&
    !assignedAttributes(context).includes("frame") &&
    context.layer.scripts.length === 0;
  const start = finite(isOwn ? add(startFrame, played) : frame);
  return apply("cycleFrames", { age: 0, slack: 0, fps: 0, start, frames }).result;
}

/** As `DrawStyle.axis` describes it. */
function axisOf(context: Context, state: State, frame: Frame): Vec {
  const { mode, axis } = context.layer.render;
  const scope = scopeAt(context, state, 0).at("render");
  if (mode === "point" || mode === "ribbon") return ZERO;
  if (mode === "stretched" || (mode === "flat" && !axis)) return vectorOut(frame, vectorOf(state, VELOCITY));
  if (axis) return turn(scope.vector("axis", axis), context.pose.rotation);
  return mode === "mesh"
    ? turn(scope.vector("axis", { x: [-1, 1], y: [-1, 1], z: [-1, 1] }), frame.rotation)
    : ZERO;
}

/** A mesh in local space has its own turn and then its emitter's, which together are one turn about some axis. */
function leaning(
  { layer, isLocal }: Context,
  { rotation, ux, uy, uz }: State,
  { rotation: outer }: Frame,
): State {
  if (!isLocal || layer.render.mode !== "mesh" || outer.w === 1) return {};
  const { sine, cosine } = sineCosine(ratio(rotation, 720));
  const { axis, w } = combined({ axis: times(unit([ux, uy, uz]), sine), w: cosine }, outer);
  const half = apply("arcTangent", { y: lengthOf(axis), x: w }).result;
  return { ...asState(["ux", "uy", "uz"], axis), rotation: mul(half, 360 / Math.PI) };
}

function lightOf(context: Context, state: State, look: Look): State {
  const { light } = context.layer;
  if (!light) return {};
  const scope = scopeAt(context, state, 0).at("light");
  const power = mul(scope.value("intensity", light.intensity), look.a.whole);
  const color = light.color ? parseColor(light.color) : [look.r.whole, look.g.whole, look.b.whole];
  return {
    ...asState(
      ["lightR", "lightG", "lightB"],
      perAxis((channel) => mul(color[channel], power)),
    ),
    lightRadius: mul(scope.value("radius", light.radius), context.pose.scale),
  };
}

function ribbonOf({ layer }: Context, { age, strip }: State, { size, r, g, b, a }: Look, scale: Term): State {
  if (layer.render.mode !== "ribbon" && !layer.trail) return {};
  const colors = { ribbonR: r.whole, ribbonG: g.whole, ribbonB: b.whole, ribbonA: a.whole };
  const own = { ribbonAge: age, ribbonWidth: mul(size.whole, scale), ...colors };
  return layer.render.mode === "ribbon" ? { ...own, strip } : own;
}

export function compileDrawing(context: Context, current: State): Drawing {
  const { render, sprite: sheet, trail, light } = context.layer;
  const lag = context.variant.fixedStep ? gather({ symbol: "world" }, World.lag) : 0;
  const state = lag === 0 ? current : lagging(context, current, lag);
  const frame = !context.isLocal ? SAME_FRAME : lag === 0 ? context.pose : context.earlierPose(lag);
  const look = lookOf(context.layer, withinRange(context, state));
  const { size, r, g, b, a } = look;
  const hasSprites = render.mode !== "none" && render.mode !== "ribbon";
  const sizeCurve = hasSprites ? bake([size]) : null;
  const colorCurve = hasSprites ? bake([r, g, b, a]) : null;
  const hasCurve = sizeCurve !== null || colorCurve !== null;
  const place = asState(POSITION, pointOut(frame, shownPlace(context, state, secondsBehind(context, lag))));
  const terms: State = {
    ...place,
    age: hasCurve ? state.age : 0,
    life: hasCurve ? state.life : 1,
    size: mul(size.base, frame.scale),
    ...sprite(context, state),
    ...(sheet.blendFrames && frameCount(sheet) > 1 && { frame: blendedFrame(context, state) }),
    ...(render.mode === "mesh" && { frame: 0 }),
    r: r.base,
    g: g.base,
    b: b.base,
    a: a.base,
    ...asState(["ux", "uy", "uz"], axisOf(context, state, frame)),
  };
  const computed: Record<string, Term> = {};
  const columnOf = (name: string, term: Term): string => {
    if (typeof term === "object" && "column" in term) return term.column;
    computed[name] = term;
    return shownName(name);
  };
  const mapped = <Result>(from: State, to: (name: string, term: Term) => Result): Record<string, Result> =>
    Object.fromEntries(Object.entries(from).map(([name, term]) => [name, to(name, term)]));
  const attributes = mapped({ ...terms, ...leaning(context, terms, frame) }, (name, term) =>
    !hasSprites ? 0 : typeof term === "number" ? term : columnOf(name, term),
  );
  const isSeen = render.mode !== "none" || trail || light;
  const read = { ...place, ...lightOf(context, state, look), ...ribbonOf(context, state, look, frame.scale) };
  const sources = isSeen ? mapped(read, columnOf) : {};
  const present = Object.keys(computed).length > 0 ? viewOf(computed) : undefined;
  return { attributes, sources, present, sizeCurve, colorCurve };
}
