import type { Playable } from "../drawing/attachments.js";
import type { Textures } from "../drawing/textures.js";
import { createWorld, type World } from "../world/world.js";
import { checkKeys, checkNumber, refuse } from "../world/arguments.js";
import { holdContext, type ContextHold } from "./contexts.js";
import type { ReglFactory } from "./surface.js";
import { StageRenderer } from "./stage-renderer.js";
import type { Point } from "../stage/live.js";
import type { StageObject } from "./objects.js";
import { checkCanvas, readOptions, type StageOptions, type StageSettings } from "./stage-options.js";

interface StageMembers {
  readonly world: World;
  readonly textures: Textures;
  /** The world's `play`. */
  readonly play: World["play"];
  /** Loads an effect and its images, and compiles and uploads all that it and the filters take. It draws nothing. */
  prepare(effect: Playable): Promise<void>;
  /** Puts geometry of your own in the scene. Returns a function that removes it. */
  add(object: StageObject): () => void;
  /**
   * Calls a listener before each of the loop's updates, with the seconds since the last: 0 under reduced motion.
   * Unless it is `passive`, it keeps the loop awake while nothing plays. Returns a function that unsubscribes.
   */
  onFrame(listener: (seconds: number) => void, options?: { passive?: boolean }): () => void;
  /** Calls a listener after each drawing, while the canvas still holds it. Returns a function that unsubscribes. */
  afterFrame(listener: () => void): () => void;
  /** Asks the loop for a frame, after a change that the stage cannot see. */
  wake(): void;
  /** Draws the world as it is, without advancing it. */
  render(): void;
  /** The point under a pointer: at z = 0 in 2D, and in 3D on the plane through the target facing the camera. */
  toWorld(clientX: number, clientY: number): Point;
  /** Updates and renders on every animation frame in which the canvas is seen and something changes. */
  start(): void;
  stop(): void;
  /** Ends the loop, frees the world and gives the WebGL context up. The canvas can take another stage. */
  dispose(): void;
}

/** A world, a renderer, a camera and a loop on one canvas. */
export interface Stage extends StageSettings, StageMembers {}

function members(renderer: StageRenderer, world: World): StageMembers {
  function open(call: string): StageRenderer {
    if (renderer.scheduler.isDisposed) throw new Error(`stage.${call}: this stage has been disposed.`);
    return renderer;
  }

  return {
    world,
    textures: renderer.library.textures,
    play(effect, options) {
      open("play").followViewport();
      return world.play(effect, options);
    },
    prepare: async (effect) => open("prepare").prepare(effect),
    add: (object) => open("add").objects.add(object),
    onFrame(call, options = {}) {
      if (typeof call !== "function") refuse("stage.onFrame", "a function", call);
      checkKeys("stage.onFrame options", options, ["passive"]);
      return open("onFrame").scheduler.onFrame(call, Boolean(options.passive));
    },
    afterFrame(call) {
      if (typeof call !== "function") refuse("stage.afterFrame", "a function", call);
      return open("afterFrame").afterFrame(call);
    },
    wake: renderer.wake,
    render: () => open("render").render(),
    toWorld(clientX, clientY) {
      checkNumber("stage.toWorld: clientX", clientX, -Number.MAX_VALUE);
      checkNumber("stage.toWorld: clientY", clientY, -Number.MAX_VALUE);
      return open("toWorld").toWorld(clientX, clientY);
    },
    start: () => open("start").scheduler.start(),
    stop: () => renderer.scheduler.stop(),
    dispose: () => renderer.dispose(),
  };
}

export async function openStage(
  createREGL: ReglFactory,
  canvas: unknown,
  options: StageOptions,
): Promise<Stage> {
  checkCanvas(canvas);
  let renderer: StageRenderer | undefined;
  const read = readOptions(options, () => renderer?.wake());
  const world = await createWorld(read.worldOptions);
  let context: ContextHold | undefined;
  try {
    context = await holdContext(canvas, read.antialias);
    renderer = new StageRenderer({ ...context, canvas, createREGL }, world, read);
  } catch (error) {
    context?.release();
    world.dispose();
    throw error;
  }
  if (read.autoStart) renderer.scheduler.start();
  return Object.assign(read.settings, members(renderer, world));
}
