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

/** An effect, and how the gallery shows it. */
export interface Scene {
  /** Its address, the name of its thumbnail and, for a ready effect, its export. */
  name: string;
  title: string;
  description: string;
  /** The effect, or the address of its saved file. */
  effect: LayeredEffect | URL;
  /** It is an export of `sparkdrift/effects`. */
  isReady?: boolean;
  view: View;
  /** Of the emitter. */
  position?: Point;
  /** Without one, each replay differs. */
  seed?: number;
  /** Where the page opens with other values than the effect's own. */
  params?: Record<string, number | string>;
  /** A hex colour. */
  background?: string;
  /** A picture that lies behind the canvas, in place of the background. */
  backdrop?: URL;
  /** Effects that dress the scene, and are neither counted nor in its snippet. */
  scenery?: { still?: Effect; onEmitter?: Effect };
  /** Adds geometry, which also gets ambient occlusion. */
  build?(stage: Stage): void;
  /** On by default. */
  bloom?: boolean;
  /** Seconds that are skipped when the page opens. */
  start?: number;
  /** The moment of its thumbnail and of its still picture, in seconds. */
  moment?: number;
  /** Degrees a second that the camera turns until the visitor takes it. */
  drift?: number;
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

export const BURST = 6;
export const NIGHT = "#06070d";
