// What a stage asks of WebGL for one of the benchmark's scenes. Counts hold on any GPU; times are this machine's.
import type { Effect, World } from "sparkdrift";
import { createStage, type Stage, type StageOptions } from "sparkdrift/regl";
import fields from "../scenes/fields.json" with { type: "json" };
import fountain from "../scenes/fountain.json" with { type: "json" };

export interface Setting {
  scene: "fountain" | "fields";
  /** About this many are alive. */
  particles: number;
  emitters: number;
  /** Of the square canvas, in pixels. */
  side: number;
}

/** For one frame. */
export interface Counts {
  particles: number;
  drawCalls: number;
  bytesPerParticle: number;
  /** Calls that wait for an answer from the GPU's process. */
  queries: number;
}

export interface Playing {
  stage: Stage;
  gl: WebGLRenderingContext;
}

export const STEP = 1 / 60;
const MEAN_LIFE = 2;
/** Longer than any life, so that births and deaths are in balance. */
const SETTLING_STEPS = 190;

export function settle(world: World, { scene, particles, emitters }: Setting): void {
  const effect = {
    ...{ fountain, fields }[scene],
    emit: { rate: particles / MEAN_LIFE / emitters },
  } as Effect;
  for (let index = 0; index < emitters; index++) world.play(effect, { position: { x: index / emitters } });
  for (let step = 0; step < SETTLING_STEPS; step++) world.update(STEP);
}

export async function play(setting: Setting, options: StageOptions = {}): Promise<Playing> {
  const { side } = setting;
  const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
  const camera = { position: { y: 2, z: 12 } };
  const stage = await createStage(canvas, { seed: 1, autoStart: false, camera, ...options });
  settle(stage.world, setting);
  stage.render();
  return { stage, gl: canvas.getContext("webgl") as WebGLRenderingContext };
}

/** Reports each call of an object's methods, until the result is called. */
export function watchCalls(subject: object, onCall: (name: string, values: unknown[]) => void): () => void {
  const methods = subject as Record<string, unknown>;
  const originals: Record<string, unknown> = {};
  for (const name in methods) {
    // A prototype's getters throw when they are read from the prototype itself.
    const method = Object.getOwnPropertyDescriptor(subject, name)?.get ? null : methods[name];
    if (typeof method !== "function") continue;
    originals[name] = method;
    methods[name] = function (this: unknown, ...values: unknown[]): unknown {
      onCall(name, values);
      return method.apply(this, values);
    };
  }
  return () => Object.assign(methods, originals);
}

export function count({ stage, gl }: Playing, frames: number): Counts {
  let [particles, drawCalls, bytes, queries] = [0, 0, 0, 0];
  function onCall(name: string, values: unknown[]): void {
    if (name.startsWith("draw")) drawCalls++;
    // isContextLost reads a flag in the page's own process.
    else if (/^(get|is|check|read|finish)/.test(name) && name !== "isContextLost") queries++;
    else if (/^(buffer|tex).*(Data|Image2D)$/.test(name))
      bytes += values.find(ArrayBuffer.isView)?.byteLength ?? 0;
  }
  const stops = [gl, gl.getExtension("ANGLE_instanced_arrays") as object].map((api) =>
    watchCalls(api, onCall),
  );
  for (let frame = 0; frame < frames; frame++) {
    stage.world.update(STEP);
    stage.render();
    particles += stage.world.count;
  }
  for (const stop of stops) stop();
  return {
    particles: particles / frames,
    drawCalls: drawCalls / frames,
    bytesPerParticle: bytes / particles,
    queries: queries / frames,
  };
}
