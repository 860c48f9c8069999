// What the effects for games share. Their calls are marked pure, so a bundler still drops those not in use.
import type { Layer } from "../format/generated/public.js";

/** Pixels to a metre in the 2D forms, where a person is 90 pixels tall. */
export const PIXELS = 50;

// For `onPixel`: a sprite's place from −1 to 1, its distance from the centre, and its angle in turns.
export const X = "(2 * u - 1)";
export const Y = "(2 * v - 1)";
export const RADIUS = "length(2 * u - 1, 2 * v - 1)";
export const TURN = "(atan(v - 0.5, u - 0.5) / (2 * pi) + 0.5)";

/**
 * Formulas for light of this strength: the particle's colour up to 1, and nearly white at 2.25.
 * So a pale core always has a coloured rim, which shows on white, and it cools as its alpha falls.
 */
export function hot(strength: string): string[] {
  const heat = "clamp(0.8 * (a - 1), 0, 1)";
  const whiten = ["r", "g", "b"].map(
    (it) => `${it} = min(${it} * (1 + ${heat}) + 0.62 * pow(${heat}, 2), 1.2)`,
  );
  return [`a *= max(${strength}, 0)`, ...whiten, "a = min(a, 1)"];
}

/** A layer of light in the effect's `tint`, shaped by a formula for `hot`. */
export function shining(strength: string, layer: Layer): Layer {
  return {
    worldBehaviors: false,
    color: "tint",
    sprite: { texture: "square" },
    onPixel: hot(strength),
    ...layer,
    render: { blend: "glow", ...(layer.render?.mode === "mesh" && { lit: false }), ...layer.render },
  };
}

/** A star with four points, in a halo. */
export function glint(layer: Layer): Layer {
  const star = `5.5 * max(1 - pow(abs(${X}), 0.55) - pow(abs(${Y}), 0.55), 0)`;
  return shining(`${star} + 0.6 * pow(max(1 - ${RADIUS}, 0), 2)`, layer);
}

/** Streaks along the velocity, pointed at both ends, and longer by `stretch` seconds of travel. */
export function needles(stretch: number, layer: Layer): Layer {
  return shining(`2.3 * (1 - abs(${X}) - ${Y} * ${Y})`, { ...layer, render: { mode: "stretched", stretch } });
}

/** A round front that fades inward over about `width` of its radius, and thins as it ages. */
export function front(width: number, layer: Layer): Layer {
  const band = `smoothstep(1, 0.96, ${RADIUS}) * pow(${RADIUS}, (1 + 3 * t) / ${width})`;
  return shining(`2.2 * ${band}`, { alpha: { overLife: [1, 0.8, 0] }, ...layer });
}

/** Puffs of smoke that turn slowly. */
export function puffs(layer: Layer): Layer {
  return {
    rotation: [-40, 40],
    spin: [-40, 40],
    sprite: { texture: "smoke", columns: 4, rows: 2, fps: 0, startFrame: "random" },
    ...layer,
  };
}

export function burst(count: number | string, time = 0): Layer["emit"] {
  return { bursts: [{ time, count }] };
}

/** A curve from `from` to 1 that starts fast and comes to rest: 1 − (1 − from) · (1 − t)³. */
export function swell(from: number): number[] {
  return Array.from({ length: 9 }, (_, key) => 1 - (1 - from) * (1 - key / 8) ** 3);
}
