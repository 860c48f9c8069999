import type { DrawBatch } from "sparkdrift";
import fields from "../../bench/scenes/fields.json";
import fountain from "../../bench/scenes/fountain.json";
import type { Viewpoint } from "./orbit.js";
import { dottedFloor, dottedSphere, haze, type Scenery } from "./scenery.js";

export interface Scene {
  readonly file: typeof fields | typeof fountain;
  readonly summary: string;
  readonly accent: string;
  /** Multiplies the file's colours, so that only where sparks pile up do they burn to white. */
  readonly tint: string;
  /** Stands in for the glow where there is no time for it. */
  readonly haze: DrawBatch;
  readonly viewpoint: Viewpoint;
  readonly scenery: Scenery;
}

export const SCENES = {
  fields: {
    file: fields,
    summary: "Gravity, drag, turbulence, a floor to bounce on and an attractor that collects.",
    accent: "#ffab5e",
    tint: "#ff9850",
    haze: haze([0, 0.7, 0], 3.6, [0.36, 0.11, 0.03]),
    viewpoint: { target: [0.5, 1.2, 0], yaw: 12, pitch: 15, radius: 3.6 },
    scenery: [dottedFloor(6.5, [0.75, 0.6, 0.6]), dottedSphere([3, 2, 0], 0.5, [0.4, 0.75, 1])],
  },
  fountain: {
    file: fountain,
    summary: "A cone of spray under gravity and drag, with size and colour over life.",
    accent: "#6db3ff",
    tint: "#70c0ff",
    haze: haze([0, 0.8, 0], 3.8, [0.04, 0.14, 0.36]),
    viewpoint: { target: [0, 0.2, 0], yaw: 0, pitch: 14, radius: 3.7 },
    scenery: [dottedFloor(2.4, [0.5, 0.7, 1])],
  },
} satisfies Record<string, Scene>;

export type SceneName = keyof typeof SCENES;

export interface Settings {
  scene: SceneName;
  engine: "wasm" | "javascript";
  mode: "point" | "billboard";
  light: "glow" | "plain";
  count: number;
}

/** Seconds, in both scenes. */
const MEAN_LIFE = 2;

export function birthRate({ count }: Settings): number {
  return count / MEAN_LIFE;
}

/** Light goes as count × size², so fewer particles are drawn larger to keep the picture about as bright. */
export function particleSize({ scene, count }: Settings): number {
  return SCENES[scene].file.size.start * (60_000 / count) ** 0.3;
}

/** The text of the benchmark's effect file at another count. */
export function effectFor(settings: Settings): string {
  const { file, tint } = SCENES[settings.scene];
  return JSON.stringify({
    ...file,
    emit: { rate: birthRate(settings) },
    size: { ...file.size, start: particleSize(settings) },
    color: { ...file.color, start: tint },
    render: { ...file.render, mode: settings.mode },
  });
}
