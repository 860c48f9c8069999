import type { BatchSource, DrawBatch, World } from "sparkdrift";
import { glowing } from "./glowing.js";
import { createTypedBaseline } from "../../bench/baseline/typed.js";
import { birthRate, effectFor, particleSize, SCENES, type Settings } from "./scenes.js";

/** One scene at one count, in either engine. */
export interface Simulation extends BatchSource {
  readonly count: number;
  update(seconds: number): void;
  dispose(): void;
}

function inKernel(world: World, settings: Settings): Simulation {
  const effect = world.load(effectFor(settings));
  const emitter = world.play(effect);
  return {
    get count() {
      return world.count;
    },
    update: (seconds) => world.update(seconds),
    batches: () => world.batches(),
    dispose() {
      emitter.kill();
      world.unload(effect);
    },
  };
}

function channels(hex: string): number[] {
  return [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16) / 255);
}

/** Any columns can be drawn: a batch is plain data. */
function inJavaScript(settings: Settings): Simulation {
  const baseline = createTypedBaseline(settings.scene, birthRate(settings));
  const { file, tint } = SCENES[settings.scene];
  const { size, color, alpha } = file;
  const [r, g, b] = channels(tint);
  const { x, y, z, age, life } = baseline;
  const batches: DrawBatch[] = [
    {
      get count() {
        return baseline.count;
      },
      attributes: {
        x,
        y,
        z,
        age,
        life,
        size: particleSize(settings),
        rotation: 0,
        frame: 0,
        r,
        g,
        b,
        a: 1,
        ux: 0,
        uy: 0,
        uz: 0,
      },
      sizeCurve: Float32Array.from(size.overLife),
      colorCurve: Float32Array.from(
        color.overLife.flatMap((hex, key) => [...channels(hex), alpha.overLife[key]]),
      ),
      style: glowing(settings.mode),
      visible: true,
      vertices: null,
    },
  ];
  return {
    get count() {
      return baseline.count;
    },
    update: (seconds) => baseline.update(seconds),
    batches: () => batches,
    dispose: () => void batches.pop(),
  };
}

export function startSimulation(world: World, settings: Settings): Simulation {
  return settings.engine === "wasm" ? inKernel(world, settings) : inJavaScript(settings);
}
