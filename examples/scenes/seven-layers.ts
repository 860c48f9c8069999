// jMonkeyEngine's explosion test. Its sizes are half widths, its gravity is subtracted, and its parent's
// scale of a half acts on the spheres alone.
import type { Layer } from "sparkdrift";
import { cinders, debrisSheet, streak } from "./sheets.js";
import type { EffectScene } from "./scene.js";
import { dottedFloor } from "./scenery.js";

type Rgba = readonly [number, number, number, number];

interface Row {
  count: number;
  /** Seconds into the cycle. */
  time?: number;
  from: Rgba;
  to: Rgba;
  halfSize: readonly [number, number];
  life: readonly [number, number];
  /** The upward speed, and the share of it that is scattered over a cube. */
  speed: number;
  variation: number;
  /** Downward. */
  gravity: number;
}

const CYCLE = 5;

function hex([r, g, b]: Rgba): string {
  return `#${[r, g, b]
    .map((channel) =>
      Math.round(255 * channel)
        .toString(16)
        .padStart(2, "0"),
    )
    .join("")}`;
}

function layer(name: string, row: Row, keys: Layer): Layer {
  const { count, time = 1, from, to, halfSize, life, speed, variation, gravity } = row;
  // v = (1 − k)·V + k·|V|·U, with U uniform in the cube from −1 to 1.
  const reach = variation * speed;
  return {
    name,
    capacity: count,
    duration: CYCLE,
    loop: true,
    emit: { bursts: [{ time, count }] },
    life,
    velocity: { x: [-reach, reach], y: [speed - 2 * reach, speed], z: [-reach, reach] },
    acceleration: { y: 0 - gravity },
    size: { start: 2 * halfSize[0], end: 2 * halfSize[1] },
    color: { start: hex(from), end: hex(to) },
    alpha: { start: from[3], end: to[3] },
    ...keys,
    render: { blend: "additive", ...keys.render },
  };
}

const GOLD = { from: [1, 0.8, 0.36, 1], to: [1, 0.8, 0.36, 0] } as const;
const ANY_FRAME = { fps: 0, startFrame: "random" } as const;

// prettier-ignore
const ROWS = {
  flame: { count: 32, time: 1.05, from: [1, 0.4, 0.05, 1], to: [0.4, 0.22, 0.12, 0], halfSize: [1.3, 2], life: [0.4, 0.5], speed: 7, variation: 1, gravity: -5 },
  flash: { count: 24, ...GOLD, halfSize: [0.1, 3], life: [0.2, 0.2], speed: 5, variation: 1, gravity: 0 },
  spark: { count: 30, ...GOLD, halfSize: [0.5, 0.5], life: [1.1, 1.5], speed: 20, variation: 1, gravity: 5 },
  roundspark: { count: 20, time: 1.05, from: [1, 0.29, 0.34, 1], to: [0, 0, 0, 0.5], halfSize: [1.2, 1.8], life: [1.8, 2], speed: 3, variation: 0.5, gravity: -0.5 },
  smoketrail: { count: 22, ...GOLD, halfSize: [0.2, 1], life: [0.4, 0.5], speed: 12, variation: 1, gravity: 1 },
  debris: { count: 15, from: [1, 0.59, 0.28, 1], to: [0.5, 0.5, 0.5, 0], halfSize: [0.2, 0.2], life: [1.4, 1.5], speed: 15, variation: 0.6, gravity: 12 },
  shockwave: { count: 1, from: [0.48, 0.17, 0.01, 0.8], to: [0.48, 0.17, 0.01, 0], halfSize: [0, 7], life: [0.5, 0.5], speed: 0, variation: 0, gravity: 0 },
} satisfies Record<string, Row>;

export const sevenLayers: EffectScene = {
  name: "sevenLayers",
  title: "Seven-layer explosion",
  description: "Flame, flash, sparks, cinders, smoke trails, debris and a shock wave, every five seconds.",
  view: { type: "3d", position: { y: 3.5136, z: 10 }, target: { y: 0.1676 }, fov: 45 },
  scenery: { still: dottedFloor(-0.5, "#8a6a66") },
  start: 0.7,
  isBrief: true,
  // The flash, which is the first to go, lasts until 1.2.
  moment: 1.17,
  drift: 3,
  effect: {
    name: "sevenLayers",
    layers: [
      layer("flame", ROWS.flame, {
        shape: { type: "sphere", radius: 0.5 },
        sprite: { texture: "smoke", columns: 2, rows: 2, ...ANY_FRAME },
        render: { mode: "point", brightness: 0.8 },
      }),
      layer("flash", ROWS.flash, {
        shape: { type: "sphere", radius: 0.025 },
        sprite: { texture: "star", columns: 2, rows: 2, ...ANY_FRAME },
        render: { mode: "point" },
      }),
      layer("spark", ROWS.spark, {
        sprite: { texture: streak },
        render: { mode: "stretched", stretch: 0, brightness: 2.5 },
      }),
      layer("roundspark", ROWS.roundspark, {
        shape: { type: "sphere", radius: 1 },
        sprite: { texture: cinders },
        render: { mode: "point", brightness: 2.5 },
      }),
      layer("smoketrail", ROWS.smoketrail, {
        sprite: { texture: "spark", rows: 3 },
        render: { mode: "stretched", stretch: 0, brightness: 0.45 },
      }),
      layer("debris", ROWS.debris, {
        rotation: [0, 360],
        // 8π radians a second, clockwise, times −0.6 to 1.
        spin: [-1440, 864],
        sprite: { texture: debrisSheet, columns: 3, rows: 3, ...ANY_FRAME },
        render: { brightness: 1.5 },
      }),
      layer("shockwave", ROWS.shockwave, {
        sprite: { texture: "ring" },
        render: { mode: "flat", axis: { y: 1 }, brightness: 5 },
      }),
    ],
  },
};
