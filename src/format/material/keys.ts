// Lowers `sprite.scroll`, `sprite.tile`, `render.gradient` and `render.dissolve` to steps.
import type { Expression } from "../expression/expression.js";
import type { Dissolve, Layer, Value } from "../generated/checked.js";
import { parseColor } from "../values.js";
import { CHANNELS, type MaterialBuilder } from "./builder.js";

type Stop = string | Expression;

/** Rec. 709. */
const LUMA = [0.2126, 0.7152, 0.0722];
const COLORED_EDGE = 0.05;
/** Stands for a width of 0, in a division. */
const NARROWEST = 1e-6;

function valueOf(builder: MaterialBuilder, path: string, value: Value): number {
  return typeof value === "number"
    ? builder.number(value)
    : builder.input(path, { is: "value", path, value });
}

function colorOf(builder: MaterialBuilder, path: string, value: Stop): number[] {
  if (typeof value === "string") return parseColor(value).map((part) => builder.number(part));
  return CHANNELS.map((channel) =>
    builder.input(`${value.source.trim()}.${"rgba"[channel]}`, { is: "color", path, value, channel }),
  );
}

/** Where the sprite is read along one axis: coordinate · tile − scroll · seconds. */
export function spriteCoordinate(
  builder: MaterialBuilder,
  { sprite: { tile, scroll }, render }: Layer,
  axis: "x" | "y",
  coordinate: number,
): number {
  const tiled = tile
    ? builder.apply("*", [coordinate, valueOf(builder, `sprite.tile.${axis}`, tile[axis])])
    : coordinate;
  if (!scroll) return tiled;
  // The points of a ribbon differ in age, which would stretch its texture.
  const clock = render.mode === "ribbon" ? "time" : "age";
  const seconds = builder.input(`sprite.scroll ${clock}`, { is: clock });
  const travel = builder.apply("*", [valueOf(builder, `sprite.scroll.${axis}`, scroll[axis]), seconds]);
  return builder.apply("-", [tiled, builder.apply("fract", [travel])]);
}

/** Brightness is luma times alpha, so that a white texture which only fades has a range of it too. */
export function withGradient(
  builder: MaterialBuilder,
  stops: readonly Stop[] | readonly (readonly [number, Stop])[],
  texel: readonly number[],
): number[] {
  const luma = LUMA.map((weight, channel) => builder.apply("*", [texel[channel], builder.number(weight)]));
  const brightness = builder.apply("*", [
    luma.reduce((sum, part) => builder.apply("+", [sum, part])),
    texel[3],
  ]);
  const keys = stops.map((stop, index): readonly [number, Stop] =>
    Array.isArray(stop) ? [stop[0], stop[1]] : [index / Math.max(stops.length - 1, 1), stop as Stop],
  );
  const [zero, one] = [builder.number(0), builder.number(1)];
  let color = colorOf(builder, "render.gradient", keys[0][1]);
  for (let index = 1; index < keys.length; index++) {
    const [to, stop] = keys[index];
    const width = Math.max(to - keys[index - 1][0], NARROWEST);
    const past = builder.apply("-", [brightness, builder.number(to - width)]);
    const share = builder.apply("clamp", [builder.apply("*", [past, builder.number(1 / width)]), zero, one]);
    const next = colorOf(builder, "render.gradient", stop);
    color = color.map((part, channel) => builder.apply("mix", [part, next[channel], share]));
  }
  return [...color.slice(0, 3), builder.apply("*", [color[3], texel[3]])];
}

export function withDissolve(
  builder: MaterialBuilder,
  { texture, amount, edge, edgeColor }: Dissolve,
  color: readonly number[],
): number[] {
  const texel = builder.apply("lookUp", [builder.apply("u"), builder.apply("v")], builder.texture(texture));
  const threshold = valueOf(builder, "render.dissolve.amount", amount);
  const height = builder.apply("-", [builder.apply("channel", [texel], 0), threshold]);
  const width = valueOf(builder, "render.dissolve.edge", edge ?? (edgeColor ? COLORED_EDGE : 0));
  const zero = builder.number(0);
  const rgb = color.slice(0, 3);
  if (!edgeColor) {
    const end = builder.apply("max", [width, builder.number(NARROWEST)]);
    return [...rgb, builder.apply("*", [color[3], builder.apply("smoothstep", [zero, end, height])])];
  }
  const rim = colorOf(builder, "render.dissolve.edgeColor", edgeColor);
  const share = builder.apply("*", [builder.apply("<", [height, width]), rim[3]]);
  return [
    ...rgb.map((part, channel) => builder.apply("mix", [part, rim[channel], share])),
    builder.apply("*", [color[3], builder.apply(">", [height, zero])]),
  ];
}
