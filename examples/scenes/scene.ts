import type { Effect } from "sparkdrift";
import type { Stage } from "sparkdrift/regl";

export type LayeredEffect = Extract<Effect, { layers: unknown }>;

export interface Point {
  x?: number;
  y?: number;
  z?: number;
}

export type View =
  | { type: "3d"; position: Point; target: Point; fov: number }
  /** The rectangle about the origin that must be seen. */
  | { type: "2d"; width: number; height: number };

/** How the gallery shows a scene, whatever plays in it. */
interface Presentation {
  /** Its address, the name of its thumbnail and, for a ready effect, its export. */
  name: string;
  title: string;
  description: string;
  view: View;
  /** A hex colour. */
  background?: string;
  /** An SVG file that lies behind the canvas, in place of the background. */
  backdrop?: URL;
  /** Adds geometry that stays where it is. It is an export of `levels/<name>.ts`, which the snippet includes. */
  build?(stage: Stage): void;
  /** On by default. */
  bloom?: boolean;
  /** Ambient occlusion, for a scene with geometry. Without the key, the page has no switch for it. */
  ssao?: boolean;
  /** Seconds that are skipped when the page opens. */
  start?: number;
  /** The moment of its thumbnail and of its still picture, in seconds. */
  moment?: number;
  /** Degrees a second that the camera turns until the visitor takes it. */
  drift?: number;
}

/** One emitter of one effect. */
export interface EffectScene extends Presentation {
  /** The effect, or the address of its saved file. */
  effect: LayeredEffect | URL;
  /** It is an export of `sparkdrift/effects`. */
  isReady?: boolean;
  /** It is over within moments, so Pause shows its still picture rather than what is left of it. */
  isBrief?: boolean;
  /** Of the emitter. */
  position?: Point;
  /** Without one, each replay differs. */
  seed?: number;
  /** Where the page opens with other values than the effect's own. */
  params?: Record<string, number | string>;
  /** Effects that dress the scene, and are not counted. */
  scenery?: { still?: Effect; onEmitter?: Effect };
  /** The emitter goes round a level circle of this radius, at a radian a second. */
  circle?: number;
  /** The emitter follows the pointer, or each layer gives a burst of `BURST` where it clicks. */
  pointer?: "follow" | "burst";
  /** Things to drag. Each has the params `<name>X` and `<name>Y`. */
  handles?: { name: string; color: string }[];
  /** Another effect to switch to. */
  variant?: { label: string; effect: LayeredEffect };
  /** Its param `particles` opens at what the device can draw. */
  isHeavy?: boolean;
}

/** A level that has been loaded onto a stage. */
export interface Game {
  /** The game's part of a frame, before the world's update. */
  advance(seconds: number): void;
  /** Shows or hides one of the scene's `parts`. */
  setVisible(part: string, visible: boolean): void;
  /** By label. */
  counters(): Record<string, number>;
  /** Takes all that it added off the stage. */
  dispose(): void;
}

/** A program that plays and moves emitters of its own. */
export interface GameScene extends Presentation {
  /** An export of `levels/<name>.ts`, as `build` is. */
  load(stage: Stage): Game;
  /** The labels of what the visitor may hide. */
  parts: readonly string[];
}

export type Scene = EffectScene | GameScene;

export const BURST = 6;
/** Seconds. */
export const REST_BEFORE_REPLAY = 0.4;
export const NIGHT = "#06070d";
