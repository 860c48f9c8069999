import type { Blend, Layer } from "../../format/generated/public.js";
import { found } from "../../format/wording.js";
import { between, changing, clamp, hexOf, joined, tidy } from "../writing.js";
import { constant, keysOverLife, type Ease, type Key } from "./curves.js";
import type { Settings } from "./settings.js";

/** Those that Pixi's WebGL renderer draws. */
const BLENDS: Record<string, Blend> = {
  normal: "alpha",
  src_over: "alpha",
  add: "additive",
  multiply: "multiply",
  screen: "screen",
  none: { src: "one", dst: "zero" },
  src_in: { src: "dstAlpha", dst: "zero" },
  src_out: { src: "oneMinusDstAlpha", dst: "zero" },
  src_atop: { src: "dstAlpha", dst: "oneMinusSrcAlpha" },
  dst_over: { src: "oneMinusDstAlpha", dst: "one" },
  dst_in: { src: "zero", dst: "srcAlpha" },
  dst_out: { src: "zero", dst: "oneMinusSrcAlpha" },
  erase: { src: "zero", dst: "oneMinusSrcAlpha" },
  dst_atop: { src: "oneMinusDstAlpha", dst: "srcAlpha" },
  xor: { src: "oneMinusDstAlpha", dst: "oneMinusSrcAlpha" },
};

function blendOf({ blend }: Settings): Layer {
  const name = blend?.name.toLowerCase().replaceAll(" ", "_").replace(/_npm$/, "") ?? "normal";
  if (Object.hasOwn(BLENDS, name)) return BLENDS[name] === "alpha" ? {} : { render: { blend: BLENDS[name] } };
  blend?.mention.warn(`${found(blend.name)} has no counterpart, so the normal blend is used.`);
  return {};
}

/** Adds a key wherever the curve crosses a level, so that clamping or mirroring the keys does the same to it all. */
function cutAt(keys: Key[], level: number): Key[] {
  return keys.flatMap((key, index): Key[] => {
    const [[from, [a]], [to, [b]]] = [keys[index - 1] ?? key, key];
    return (a - level) * (b - level) < 0
      ? [[from + ((to - from) * (level - a)) / (b - a), [level]], key]
      : [key];
  });
}

function overLife<Literal>(
  keys: Key[],
  literal: (value: number[]) => Literal,
): Literal | { start: Literal; end: Literal } | { overLife: [number, Literal][] } {
  if (keys.length === 2) return changing(literal(keys[0][1]), literal(keys[1][1]));
  return { overLife: keys.map(([t, value]) => [tidy(t), literal(value)]) };
}

/** `width` is the texture's, in pixels. */
function sizeOf({ scale }: Settings, width: number, ease: Ease | undefined): Layer["size"] {
  if (!scale) return width;
  const keys = cutAt(keysOverLife(scale.curve, ease), 0);
  const [low, high] = scale.factor.map((factor) => Math.abs(factor * width));
  const curve = overLife(keys, ([value]) => tidy(Math.abs(value) * (low === high ? low : 1)));
  if (low === high) return curve;
  if (typeof curve === "number") return between(low * curve, high * curve);
  return {
    start: between(low, high),
    overLife: "overLife" in curve ? curve.overLife : [curve.start, curve.end],
  };
}

export function looksOf(settings: Settings, width: number, ease: Ease | undefined): Layer {
  const alpha = cutAt(cutAt(keysOverLife(settings.alpha ?? constant([1]), ease, 80), 0), 1);
  return joined(
    {
      size: sizeOf(settings, width, ease),
      color: overLife(keysOverLife(settings.color ?? constant([1, 1, 1]), ease), hexOf),
      alpha: overLife(alpha, ([value]) => tidy(clamp(value, 0, 1))),
    },
    blendOf(settings),
  );
}
