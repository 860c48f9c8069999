// `rotate`, and the `roll` and `tilt` that make confetti tumble.
import type { Layer, Value } from "../../format/generated/public.js";
import { formula, joined, term } from "../writing.js";
import { FPS, type Options } from "./options.js";
import { drawn, EITHER_WAY, product, shareOf } from "./values.js";

export interface Rotation {
  layer: Layer;
  /** With a tumble: how much wider than its shape a particle may be drawn. */
  stretch?: number;
  /** What its far side adds to the lightness. */
  shading?: string;
}

/** Radians a second for a `speed` of 1. */
const TURN = FPS / 360;

/** The first angle and its speed, in degrees, clockwise. */
function turningOf(options: Options): [Value, Value] {
  const way = options.choice("direction", "clockwise", "counter-clockwise", "random");
  const animation = options.feature("animation");
  const sign = way === "random" ? EITHER_WAY : way === "clockwise" ? 1 : -1;
  const range = options.range("value", 0);
  options.skip("enable", "move");
  return [
    drawn(options.feature("random") && range[0] === range[1] ? [0, range[1]] : range),
    animation
      ? product(drawn(animation.range("speed", 0)), shareOf(animation), sign, (TURN * 180) / Math.PI)
      : 0,
  ];
}

function shadeOf(roll: Options): Value {
  const [dark, light] = ["darken", "enlighten"].map((key) => {
    const change = roll.feature(key);
    return change && product(drawn(change.range("value", 0)), key === "darken" ? -0.01 : 0.01);
  });
  return dark !== undefined && light !== undefined
    ? formula`random() < 0.5 ? ${dark} : ${light}`
    : (dark ?? light ?? 0);
}

export function rotationOf(particles: Options): Rotation {
  const rotate = particles.group("rotate");
  const [start, spin] = turningOf(rotate);
  const followsPath = rotate.flag("path");
  const [roll, tilt] = [particles.feature("roll"), particles.feature("tilt")];
  if (!roll && !tilt && !followsPath)
    return { layer: { rotation: product(start, -1), spin: product(spin, -1) } };

  const turning: Layer = { attributes: { turnStart: start, turnPace: spin } };
  const angle = `turnStart + turnPace * age${followsPath ? " - degrees(atan(vy, vx))" : ""}`;
  if (!roll && !tilt) return { layer: joined(turning, { onUpdate: [`rotation = -(${angle})`] }) };

  const mode = roll?.choice("mode", "vertical", "horizontal", "both");
  const [tiltStart, tiltPace] = tilt ? turningOf(tilt) : [0, 0];
  const [rolled, tilted] = ["rollStart + rollPace * age", "radians(tiltStart + tiltPace * age)"];
  const turns = start !== 0 || spin !== 0 || followsPath;
  const [cos, sin] = turns ? [`cos(radians(${angle}))`, `sin(radians(${angle}))`] : [1, tilt ? 1 : 0];
  // The canvas's matrix, with y up.
  const [m00, m01, m10, m11] = [
    product(cos, roll && mode !== "vertical" ? `cos(${rolled})` : 1),
    product(sin, tilt ? `tiltSign * sin(${tilted})` : 1),
    product(sin, -1, tilt ? `cos(${tilted})` : 1),
    product(cos, roll && mode !== "horizontal" ? `sin(${rolled})` : 1),
  ].map((entry) => `(${term(entry)})`);
  const shade = roll ? shadeOf(roll) : 0;
  const layer = joined(
    turns ? turning : {},
    roll
      ? { attributes: { rollStart: [0, 6.283185], rollPace: product(drawn(roll.range("speed", 25)), TURN) } }
      : {},
    tilt
      ? {
          attributes: {
            tiltStart: formula`${tiltStart} + 180 * (random() < 0.5)`,
            tiltPace,
            tiltSign: EITHER_WAY,
          },
        }
      : {},
    shade ? { attributes: { shade } } : {},
    {
      attributes: { across: 1, shear: 0, upward: 1 },
      // The matrix's QR decomposition: its rotation goes to the particle, and a triangular one is left for the pixels.
      onUpdate: [
        `rotation = degrees(atan(${m10}, ${m00}))`,
        `across = max(length(${m00}, ${m10}), 0.001)`,
        `shear = (${m00} * ${m01} + ${m10} * ${m11}) / across`,
        `upward = (${m00} * ${m11} - ${m01} * ${m10}) / across`,
        "upward = abs(upward) < 0.001 ? 0.001 : upward",
      ],
    },
  );
  const farSide = `${mode === "vertical" ? "sin" : "cos"}(${rolled}) < 0`;
  // Bounds of the matrix's largest singular value.
  const stretch = tilt && !turns ? 1 + Math.SQRT1_2 : Math.SQRT2;
  return { layer, stretch, shading: shade ? `shade * (${farSide})` : undefined };
}

/** Sets `u` and `v` to the point of the shape that a pixel shows, from its centre, where the particle is `width` wide. */
export function untumbled(width: Value, isTumbling: boolean): string[] {
  const [x, y] = [..."uv"].map((name) => formula`(${name} - 0.5) * ${width}`);
  if (!isTumbling) return [`u = ${x}`, `v = ${y}`];
  return [`v = ${y} / upward`, `u = (${x} - shear * v) / across`];
}
