import { createWorld, type World, type WorldOptions } from "../index.js";
import { checkKeys } from "../world/arguments.js";
import { readBackground } from "./background.js";
import { readCamera, type Camera, type CameraOptions, type Point } from "./camera.js";
import { plainFrame } from "../drawing/frame.js";
import { describe } from "./describe.js";
import { className } from "../drawing/images.js";
import { Lens } from "./lens.js";
import { Loop } from "./loop.js";
import { Painter } from "./painter.js";
import { Surface, type SurfaceUser } from "./surface.js";
import { TextureLibrary, type Textures } from "../drawing/textures.js";

export interface StageOptions extends WorldOptions {
  /** By default a 3D camera at z = 10 that looks at the origin. */
  camera?: CameraOptions;
  /** A CSS hex colour, or "transparent" (the default). */
  background?: string;
  /** With `false`, call `start()`, or run `world.update` and `render` yourself. */
  autoStart?: boolean;
}

/** A world, a renderer, a camera and a loop on one canvas. */
export interface Stage {
  readonly world: World;
  readonly textures: Textures;
  /** Change its fields, or assign new options. */
  get camera(): Camera;
  set camera(options: CameraOptions);
  /** The world's `play`. */
  readonly play: World["play"];
  /** Draws the world as it is, without advancing it. */
  render(): void;
  /** The point under a pointer: at z = 0 in 2D, and in 3D on the plane through the target facing the camera. */
  toWorld(clientX: number, clientY: number): Point;
  /** Updates and renders on every animation frame. */
  start(): void;
  stop(): void;
  /** Ends the loop, frees the world and the GL resources, and leaves the canvas ready for another stage. */
  dispose(): void;
}

// Spelt out, so that a misspelt key is compared with the stage's own as well as the world's.
const KEYS = Object.keys({
  camera: true,
  background: true,
  autoStart: true,
  seed: true,
  maxDelta: true,
  fixedStep: true,
  maxParticles: true,
  behaviors: true,
} satisfies Record<keyof StageOptions, true>);
const UNSUPPORTED = ["filters", "reducedMotion"];

function checkArguments(canvas: unknown, options: StageOptions): asserts canvas is HTMLCanvasElement {
  if (className(canvas) !== "HTMLCanvasElement") {
    const hint = canvas === null ? " Does the selector match, and is the element in the page yet?" : "";
    throw new TypeError(`createStage: expected a <canvas> element, found ${describe(canvas)}.${hint}`);
  }
  if (className(options) !== "Object") {
    throw new TypeError(`createStage: expected an object of options, found ${describe(options)}.`);
  }
  const unsupported = UNSUPPORTED.find((key) => key in options);
  if (unsupported) throw new TypeError(`${unsupported}: this version of createStage does not support it.`);
  checkKeys("createStage options", options, KEYS);
  if (options.autoStart !== undefined && typeof options.autoStart !== "boolean") {
    throw new TypeError(`autoStart: expected true or false, found ${describe(options.autoStart)}.`);
  }
}

function mount(
  canvas: HTMLCanvasElement,
  world: World,
  camera: Camera,
  color: [number, number, number, number],
): Stage {
  const library = new TextureLibrary();
  const lens = new Lens();
  const clear = { color, depth: 1 };
  let painter: Painter | null = null;
  let rendered = false;
  let disposed = false;

  const user: SurfaceUser = {
    lost() {
      painter = null;
    },
    wiped() {
      if (rendered) render();
    },
  };
  const surface = Surface.join(canvas, user);
  const { size } = surface;

  const loop = new Loop((seconds) => {
    world.update(seconds);
    // One of the world's listeners may have disposed of the stage.
    if (!disposed) render();
  });

  function render(): void {
    rendered = true;
    size.update();
    const { regl } = surface;
    if (!regl || !size.visible) return;
    lens.aim(camera, size.width, size.height);
    regl.poll();
    regl.clear(clear);
    painter ??= new Painter(regl, library);
    const batches = world.batches();
    painter.begin(batches);
    painter.draw(batches, plainFrame(lens));
  }

  function checkAlive(call: string): void {
    if (disposed) throw new Error(`stage.${call}: this stage has been disposed.`);
  }

  return {
    world,
    textures: library.textures,
    get camera(): Camera {
      return camera;
    },
    set camera(options: CameraOptions) {
      camera = readCamera(options);
    },
    play(effect, options) {
      checkAlive("play");
      return world.play(effect, options);
    },
    render() {
      checkAlive("render");
      render();
    },
    toWorld(clientX, clientY) {
      checkAlive("toWorld");
      if (!Number.isFinite(clientX) || !Number.isFinite(clientY)) {
        throw new TypeError(
          `stage.toWorld: expected clientX and clientY, found ${describe(clientX)} and ${describe(clientY)}.`,
        );
      }
      if (size.update()) user.wiped();
      lens.aim(camera, size.width || 1, size.height || 1);
      return lens.unproject(...size.toClip(clientX, clientY));
    },
    start() {
      checkAlive("start");
      loop.start();
    },
    stop() {
      loop.stop();
    },
    dispose() {
      if (disposed) return;
      disposed = true;
      loop.stop();
      painter?.destroy();
      surface.leave(user);
      library.clear();
      world.dispose();
    },
  };
}

/** Makes a world and draws it on a canvas. Null is in the type so that `querySelector` fits; it is refused. */
export async function createStage(
  canvas: HTMLCanvasElement | null,
  options: StageOptions = {},
): Promise<Stage> {
  checkArguments(canvas, options);
  const { camera: cameraOptions, background, autoStart = true, ...worldOptions } = options;
  const camera = readCamera(cameraOptions);
  const color = readBackground(background);
  const world = await createWorld(worldOptions);
  try {
    const stage = mount(canvas, world, camera, color);
    if (autoStart) stage.start();
    return stage;
  } catch (error) {
    world.dispose();
    throw error;
  }
}
