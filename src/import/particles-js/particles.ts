// From a config's `particles` to layers, without their births.
import type { Layer, Value } from "../../format/generated/public.js";
import { between, clamp, formula, joined, term } from "../writing.js";
import { quantityOf, type Quantity } from "./animation.js";
import { CLEAR, colorOf, paintOf, tinted, type Paint } from "./color.js";
import { drawingOf, type Pen } from "./figures.js";
import { AWAKE, destructionOf, lifeOf } from "./life.js";
import { linksOf, trailOf } from "./lines.js";
import { classicMotion, motionOf, stillMotion } from "./motion.js";
import type { Dialect, Options } from "./options.js";
import { bubbleOf, isPushed, pointerMotionOf, type Interactivity } from "./pointer.js";
import { rotationOf } from "./rotation.js";
import { LINE, varietiesOf, type Variety } from "./shapes.js";
import { drawn, mean, product } from "./values.js";

export interface Context {
  dialect: Dialect;
  interactivity: Interactivity;
  preload: Options[];
  zLayers: number;
}

/** A layer, and its share of the births that each of its siblings gets too. */
export interface Share {
  layer: Layer;
  weight: number;
}

/** Spreads consecutive numbers evenly over 0 to 1. */
const GOLDEN = 0.618034;

function penOf(
  particles: Options,
  { figure, data }: Variety,
  dialect: Dialect,
): { pen: Pen; paint: Paint; opacity: Value } {
  const [paints, ...others] = particles.groups("paint");
  if (others.length > 0) particles.warn("paint", "only the first of a list is used.");
  const shape = particles.group("shape");
  const fill = paints?.group("fill");
  const own = [fill, paints, particles].flatMap((each) => (each ? paintOf(each) : []));
  const paint = own.find(({ colors }) => colors.length > 0) ?? own.at(-1)!;
  const [stroke] = [paints, particles, shape].flatMap((each) => each?.groups("stroke") ?? []);
  const strokeWidth = stroke ? mean(stroke.range("width", 0, 0)) : 0;
  const isLine = figure.type === "outline" && figure.outline === LINE;
  const isClear = paint.colors.length > 0 && paint.colors.every((color) => color === CLEAR);
  const fills =
    !(isClear && strokeWidth > 0) &&
    [shape.flag("fill", true), data?.flag("fill", true), fill?.flag("enable", true), !isLine].every(
      (each) => each !== false,
    );
  const opacity = fill ? drawn(fill.range("opacity", 1, 0)) : 1;
  stroke?.skip("color", "opacity");
  const isColored =
    figure.type === "outline" || (figure.type === "glyph" ? !figure.isEmoji : figure.isTinted);
  if (!isColored)
    return { pen: { fills: true, strokeWidth: 0 }, paint: { colors: [], animations: [] }, opacity };
  if (strokeWidth === 0) return { pen: { fills, strokeWidth }, paint, opacity };

  const ink = paintOf(stroke);
  const inkOpacity = drawn(stroke.range("opacity", 1, 0));
  if (!fills)
    return { pen: { fills, strokeWidth }, paint: ink.colors.length > 0 ? ink : paint, opacity: inkOpacity };
  if (figure.type === "glyph") stroke.lacks("width", "a stroke around filled letters");
  if (inkOpacity !== 1) stroke.lacks("opacity");
  return {
    pen: {
      fills,
      strokeWidth,
      strokePaint: ink.colors.length > 0 ? ink : undefined,
      isStrokeBehind: dialect === "particles.js",
    },
    paint,
    opacity,
  };
}

/** A particle at a depth is smaller, fainter and slower, each by a power of its nearness. */
function depthOf(particles: Options, zLayers: number): [Layer, (rate: string) => Value] {
  const zIndex = particles.group("zIndex");
  const depth = drawn(zIndex.range("value", 0, 0));
  const nearness = typeof depth === "number" ? 1 - clamp(Math.floor(depth) / zLayers, 0, 1) : "nearness";
  zIndex.skip("sizeRate", "opacityRate", "velocityRate");
  return [
    nearness === "nearness"
      ? { attributes: { nearness: formula`max(1 - floor(${depth}) / ${zLayers}, 0)` } }
      : {},
    (rate) => {
      const power = clamp(zIndex.number(rate, 1), 0, 100);
      return typeof nearness === "number" ? nearness ** power : power ? formula`pow(nearness, ${power})` : 1;
    },
  ];
}

/** `size` or `alpha`, from the quantity `name`, which is an attribute where it changes or something `reads` it. */
function lookOf(
  key: "size" | "alpha",
  name: string,
  { start, changes }: Quantity,
  now: string,
  reads: boolean,
  scaled: (value: Value) => Value,
): Layer {
  if (!changes && !reads && now === name) return { [key]: scaled(start) };
  return joined(changes ?? { attributes: { [name]: start } }, {
    [key]: scaled(name),
    onUpdate: [`${key === "size" ? key : "a"} = ${term(scaled(now))}`],
  });
}

/** In each frame, a particle may flash in another colour. */
function twinkleOf(particles: Options): Layer | undefined {
  particles.group("twinkle").leaveOut("lines");
  const twinkle = particles.group("twinkle").feature("particles");
  const recolors =
    twinkle &&
    tinted(paintOf(twinkle, twinkle.has("fillColor") ? "fillColor" : "color"), "twinkle", "twinkles");
  twinkle?.skip("frequency", "opacity");
  if (!recolors) return undefined;
  const onUpdate = [
    formula`twinkles = random() < ${twinkle.number("frequency", 0.05)}`,
    formula`a = twinkles ? ${drawn(twinkle.range("opacity", 1))} : a`,
  ];
  return joined({ attributes: { twinkles: 0 }, onUpdate }, recolors);
}

function layerOf(
  particles: Options,
  varieties: Variety[],
  { dialect, interactivity, zLayers }: Context,
): Layer {
  const life = lifeOf(particles);
  const clock = life.shown === 1 ? "age" : "awake";
  const radius = quantityOf(particles.group("size"), "radius", 3, dialect, clock);
  const opacity = quantityOf(particles.group("opacity"), "opacity", 1, dialect, clock);
  const { pen, paint, opacity: paintOpacity } = penOf(particles, varieties[0], dialect);
  const [depth, byDepth] = depthOf(particles, zLayers);
  const rotation = rotationOf(particles);
  const bubble = bubbleOf(interactivity, dialect);
  const { layer: drawing, scale, margin } = drawingOf(varieties, pen, rotation.stretch);
  const twinkle = twinkleOf(particles);
  const move = particles.feature("move");
  const readsRadius = !!interactivity.parallax || !!move?.flag("size") || life.shown !== 1;
  const bySize = radius.max > 0 ? formula`radius / ${radius.max}` : 1;
  const width = (value: Value): Value => {
    const inner = product(value, scale, byDepth("sizeRate"));
    return product(margin ? formula`(${inner} + ${margin})` : inner, life.shown);
  };
  const alpha = (value: Value): Value => {
    const given = product(value, byDepth("opacityRate"), paintOpacity);
    const [low, high = low] = [given].flat();
    return typeof given === "string" ? given : between(Number(low), Number(high), 0, 1);
  };
  particles.leaveOut("collisions", "orbit", "shadow");
  particles.skip("number", "groups", "reduceDuplicates", "bounce");
  return joined(
    depth,
    !move
      ? stillMotion(particles, isPushed(interactivity))
      : dialect === "tsparticles"
        ? motionOf(particles, move, byDepth("velocityRate"), bySize)
        : classicMotion(particles, move),
    life.layer,
    destructionOf(particles.group("destroy")),
    clock === "awake" ? AWAKE : {},
    pointerMotionOf(interactivity, move ? mean(move.range("speed", 2)) : 0),
    bubble?.layer ?? {},
    lookOf("size", "radius", radius, bubble?.swollen("radius", radius.max) ?? "radius", readsRadius, width),
    lookOf(
      "alpha",
      "opacity",
      opacity,
      bubble?.swollen("opacity", opacity.max) ?? "opacity",
      !!twinkle,
      alpha,
    ),
    rotation.layer,
    colorOf({ ...paint, clock }, rotation.shading, !!(bubble?.recolors ?? twinkle)),
    bubble?.recolors ?? {},
    twinkle ?? {},
    drawing,
    linksOf(particles, interactivity),
    move ? trailOf(particles) : {},
  );
}

/** Shapes share a layer where one formula or one sheet can draw them. */
function kindOf({ figure, data }: Variety, index: number): string | number {
  if (figure.type === "image" || data?.has("particles")) return index;
  return `${figure.type === "glyph" ? figure.isEmoji : figure.outline === LINE} ${figure.type} ${data?.flag("fill", true) ?? true}`;
}

/** Every layer gets every birth, and keeps its own share of them. */
export function sharesOf(particles: Options, context: Context): Share[] {
  const kinds = new Map<string | number, Variety[]>();
  for (const [index, variety] of varietiesOf(
    particles.group("shape"),
    context.preload,
    context.dialect,
  ).entries()) {
    const kind = kindOf(variety, index);
    kinds.set(kind, [...(kinds.get(kind) ?? []), variety]);
  }
  let taken = 0;
  return [...kinds.values()].map((varieties) => {
    const weight = varieties.reduce((sum, variety) => sum + variety.weight, 0);
    const own = varieties[0].data?.group("particles").over(particles) ?? particles;
    const lot = `fract((mod(id, 4181) + 0.5) * ${GOLDEN})`;
    const killWhen =
      kinds.size > 1 ? formula`${lot} < ${taken} || ${lot} >= ${(taken += weight)}` : undefined;
    return { layer: joined(layerOf(own, varieties, context), { killWhen }), weight };
  });
}
