import { className } from "../drawing/images.js";
import { suggestion } from "../format/wording.js";
import type { WorldOptions } from "../world/world.js";
import { refuse } from "../world/arguments.js";
import type { ColorLike } from "../world/colors.js";
import { fogField, lightingField, type Fog, type FogOptions } from "./atmosphere.js";
import type { Lighting, LightingOptions } from "./atmosphere.js";
import { colorField } from "../stage/colors.js";
import { cameraField, type Camera, type CameraOptions } from "../stage/camera.js";
import { MAX_PIXEL_RATIO, type Canvas } from "../stage/canvas-size.js";
import { describe } from "../drawing/describe.js";
import { filtersField } from "./filter-list.js";
import type { Filter } from "./filter.js";
import { flagField, live, type Fields } from "../stage/live.js";

export interface StageOptions extends WorldOptions {
  /** By default a 3D camera at z = 10 that looks at the origin. */
  camera?: CameraOptions;
  /** "transparent" by default. */
  background?: ColorLike;
  /** From `sparkdrift/filters`, or your own. They run in this order. */
  filters?: readonly Filter[];
  fog?: FogOptions | null;
  /** For lit layers and for objects. Daylight by default. */
  lighting?: LightingOptions;
  /** Whether the loop shows a still image. "auto", the default, follows `prefers-reduced-motion`. */
  reducedMotion?: "auto" | boolean;
  /** The drawing buffer's pixels to a CSS pixel. Without it, the device's, up to `maxPixelRatio`. */
  pixelRatio?: number;
  /** 2 by default. */
  maxPixelRatio?: number;
  /** Smooths the edges of objects and meshes. Off by default, because sprites smooth their own. */
  antialias?: boolean;
  /** With `false`, call `start()`, or run `world.update` and `render` yourself. */
  autoStart?: boolean;
}

/** The options that stay live. Change their fields, or assign new ones. */
export interface StageSettings {
  get camera(): Camera;
  set camera(options: CameraOptions);
  /** A number or a `Color` is read when it is assigned, and comes back as hex text. */
  get background(): string;
  set background(color: ColorLike);
  /** May change at any time. A list that is assigned is copied. */
  filters: Filter[];
  get fog(): Fog | null;
  set fog(options: FogOptions | null);
  get lighting(): Lighting;
  set lighting(options: LightingOptions);
  reducedMotion: "auto" | boolean;
  pixelRatio: number | undefined;
  maxPixelRatio: number;
}

const isPositive = (value: unknown): value is number => typeof value === "number" && value > 0;

const SETTINGS: Fields<StageSettings> = {
  camera: cameraField,
  background: colorField("transparent"),
  filters: filtersField,
  fog: fogField,
  lighting: lightingField,
  reducedMotion: (what, value = "auto") =>
    value === "auto" || typeof value === "boolean" ? value : refuse(what, '"auto", true or false', value),
  pixelRatio: (what, value) =>
    value === undefined || (isPositive(value) && value < Infinity)
      ? value
      : refuse(what, "a number above 0", value),
  maxPixelRatio: (what, value = MAX_PIXEL_RATIO) =>
    isPositive(value) ? value : refuse(what, "a number above 0", value),
};
const KEYS = [...Object.keys(SETTINGS), "antialias", "autoStart"];

export interface ReadOptions {
  settings: StageSettings;
  antialias: boolean;
  autoStart: boolean;
  /** The remaining options, which `createWorld` validates. */
  worldOptions: WorldOptions;
}

export function checkCanvas(canvas: unknown): asserts canvas is Canvas {
  if (["HTMLCanvasElement", "OffscreenCanvas"].includes(className(canvas))) return;
  const hint = canvas === null ? " Does the selector match, and is the element in the page yet?" : "";
  throw new TypeError(
    `createStage: expected an OffscreenCanvas or a <canvas> element, found ${describe(canvas)}.${hint}`,
  );
}

export function readOptions(options: StageOptions, onChange: () => void): ReadOptions {
  if (className(options) !== "Object") refuse("createStage", "an object of options", options);
  const {
    camera,
    background,
    filters,
    fog,
    lighting,
    reducedMotion,
    pixelRatio,
    maxPixelRatio,
    antialias,
    autoStart,
    ...rest
  } = options;
  for (const name in rest) {
    const hint = suggestion(name, KEYS);
    if (hint.endsWith("?")) throw new TypeError(`createStage options: unknown key "${name}". ${hint}`);
  }
  return {
    settings: live(
      "stage",
      { camera, background, filters, fog, lighting, reducedMotion, pixelRatio, maxPixelRatio },
      SETTINGS,
      onChange,
    ),
    antialias: flagField(false)("stage.antialias", antialias, onChange),
    autoStart: flagField(true)("stage.autoStart", autoStart, onChange),
    worldOptions: rest,
  };
}
