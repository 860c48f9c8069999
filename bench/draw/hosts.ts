// The benchmark's scenes in three.js and Pixi, on each of their back ends.
import * as PIXI from "pixi.js";
import { createWorld, type World } from "sparkdrift";
import { ParticleView as PixiView } from "sparkdrift/pixi";
import { ParticleView as ThreeView } from "sparkdrift/three";
import { ParticleView as NodeView } from "sparkdrift/three/webgpu";
import * as THREE from "three";
import { WebGPURenderer } from "three/webgpu";
import { settle, STEP, watchCalls, type Counts, type Setting } from "./counts.js";

interface Host {
  render(): void;
  /** The objects whose methods draw and upload. */
  readonly apis: object[];
  /** Waits until the picture is done. */
  finish(): unknown;
  dispose(): void;
}

export interface HostResult extends Omit<Counts, "queries"> {
  /** Median milliseconds in `render`, and until the picture is done. */
  issue: number;
  finish: number;
}

const FRAMES = 5;
/** The stage's camera: its field of view in degrees, and how far it is. */
const FOV = 50;
const DISTANCE = 12;

function onWebGl(gl: WebGLRenderingContext | WebGL2RenderingContext): Pick<Host, "apis" | "finish"> {
  const pixel = new Uint8Array(4);
  return { apis: [gl], finish: () => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel) };
}

function onWebGpu({ queue }: GPUDevice): Pick<Host, "apis" | "finish"> {
  return { apis: [queue, GPURenderPassEncoder.prototype], finish: () => queue.onSubmittedWorkDone() };
}

function threeCamera(): THREE.Camera {
  const camera = new THREE.PerspectiveCamera(FOV).translateY(2).translateZ(DISTANCE);
  camera.lookAt(0, 0, 0);
  return camera;
}

function openThree(world: World, side: number): Host {
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(side, side);
  const camera = threeCamera();
  const view = new ThreeView(world);
  const scene = new THREE.Scene().add(view);
  return {
    ...onWebGl(renderer.getContext()),
    render: () => renderer.render(scene, camera),
    dispose() {
      view.dispose();
      renderer.forceContextLoss();
    },
  };
}

async function openThreeNodes(forceWebGL: boolean, world: World, side: number): Promise<Host> {
  const renderer = await new WebGPURenderer({ forceWebGL }).init();
  const { gl, device } = renderer.backend as unknown as { gl: WebGL2RenderingContext; device: GPUDevice };
  if (!forceWebGL && !device) throw new Error("This browser has no WebGPU.");
  renderer.setSize(side, side);
  const camera = threeCamera();
  const view = new NodeView(world);
  const scene = new THREE.Scene().add(view);
  return {
    ...(forceWebGL ? onWebGl(gl) : onWebGpu(device)),
    render: () => renderer.render(scene, camera),
    dispose() {
      view.dispose();
      void renderer.dispose();
    },
  };
}

async function openPixi(
  renderer: PIXI.WebGLRenderer | PIXI.WebGPURenderer,
  world: World,
  side: number,
): Promise<Host> {
  await renderer.init({ width: side, height: side });
  const view = new PixiView(world);
  view.position.set(side / 2);
  view.scale.set(side / (2 * DISTANCE * Math.tan((FOV / 2) * PIXI.DEG_TO_RAD)));
  const stage = new PIXI.Container({ children: [view] });
  return {
    ...("gl" in renderer ? onWebGl(renderer.gl) : onWebGpu(renderer.gpu.device)),
    render: () => renderer.render(stage),
    dispose() {
      view.destroy();
      renderer.destroy();
    },
  };
}

const HOSTS: Record<string, (world: World, side: number) => Host | Promise<Host>> = {
  "three.js, WebGL": openThree,
  "three.js, WebGPURenderer": (world, side) => openThreeNodes(false, world, side),
  "three.js, WebGPURenderer on WebGL": (world, side) => openThreeNodes(true, world, side),
  "Pixi, WebGL": (world, side) => openPixi(new PIXI.WebGLRenderer(), world, side),
  "Pixi, WebGPU": (world, side) => openPixi(new PIXI.WebGPURenderer(), world, side),
};

export const HOST_NAMES = Object.keys(HOSTS);

/** Both APIs take an array of floats, and then a start and a length in it. */
function uploadedBytes(values: unknown[]): number {
  const at = values.findIndex((value) => value instanceof Float32Array);
  return at < 0 ? 0 : 4 * ((values[at + 2] as number | undefined) ?? (values[at] as Float32Array).length);
}

/** Of a texture of floats. WebGPU takes the size as an object, and WebGL as two numbers. */
function texelsOf([, , , size, width, height]: unknown[]): number {
  if (typeof size !== "object") return Number(width) * Number(height);
  return (size as GPUExtent3DDict).width * ((size as GPUExtent3DDict).height ?? 1);
}

export async function measureHost(name: string, setting: Setting): Promise<HostResult> {
  const world = await createWorld({ seed: 1 });
  const host = await HOSTS[name](world, setting.side);
  settle(world, setting);
  host.render();
  await host.finish();
  const samples: number[][] = [];
  for (let frame = 0; frame < FRAMES; frame++) {
    world.update(STEP);
    const start = performance.now();
    host.render();
    const issued = performance.now();
    await host.finish();
    samples.push([issued - start, performance.now() - start]);
  }
  const [issue, finish] = [0, 1].map(
    (at) => samples.map((sample) => sample[at]).sort((a, b) => a - b)[FRAMES >> 1],
  );

  let [drawCalls, bytes] = [0, 0];
  const stops = host.apis.map((api) =>
    watchCalls(api, (method, values) => {
      if (/^draw(?!Buffers)/.test(method)) drawCalls++;
      else if (/^(buffer.*Data|writeBuffer)$/.test(method)) bytes += uploadedBytes(values);
      else if (/^(texSubImage2D|writeTexture)$/.test(method)) bytes += 4 * texelsOf(values);
    }),
  );
  world.update(STEP);
  host.render();
  for (const stop of stops) stop();
  const particles = world.count;
  host.dispose();
  world.dispose();
  return { particles, drawCalls, bytesPerParticle: bytes / particles, issue, finish };
}
