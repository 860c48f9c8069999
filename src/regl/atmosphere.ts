// Fog and lighting: from the colours and vectors that callers give to the numbers that shaders take.
import type { Texture2D } from "regl";
import { DEFAULT_LIGHTING, type DrawFrame, type FrameFog } from "../drawing/frame.js";
import { MAX_LIGHTS } from "../shaders/surface.js";
import { checkKeys, checkVector, refuse, type VectorLike } from "../world/arguments.js";
import type { ColorLike } from "../world/colors.js";
import type { DrawLights } from "../world/draw/batch.js";
import { colorField, rgbReader } from "../stage/colors.js";
import { live, numberField, pointField, type Field, type Fields, type Point } from "../stage/live.js";

/** Linear in the distance along the view, from none at `near` to all at `far`. */
export interface Fog {
  /** Without it, a stage's background. */
  get color(): string | undefined;
  set color(color: ColorLike | undefined);
  near: number;
  far: number;
}

export interface FogOptions {
  color?: ColorLike;
  /** 0 by default. */
  near?: number;
  far: number;
}

/** A lit surface is its colour × (ambient + sun × max(normal · toSun, 0) + the particles' lights). */
export interface Lighting {
  get ambient(): string;
  set ambient(color: ColorLike);
  get sun(): string;
  set sun(color: ColorLike);
  toSun: Point;
}

export interface LightingOptions {
  ambient?: ColorLike;
  sun?: ColorLike;
  /** Where the sun is, in world axes. Its length does not matter. */
  toSun?: VectorLike;
}

type Triple = [number, number, number];

const [x, y, z] = DEFAULT_LIGHTING.toSun;
const TO_SUN: VectorLike = { x, y, z };
const BLACK = "#000000";
const AMBIENT = "#666666";
const SUN = "#b3b3b3";
const COLOR = colorField(BLACK);
const NO_OPTIONS: LightingOptions = {};

const FOG: Fields<Fog> = {
  color: (what, color, onChange) => (color === undefined ? color : COLOR(what, color, onChange)),
  near: numberField(0, 0),
  far: numberField(undefined, 0),
};
const LIGHTING: Fields<Lighting> = {
  ambient: colorField(AMBIENT),
  sun: colorField(SUN),
  toSun: pointField(TO_SUN),
};
const FOG_KEYS = Object.keys(FOG);
const LIGHTING_KEYS = Object.keys(LIGHTING);

export const fogField: Field<Fog | null> = (what, options = null, onChange) => {
  if (options === null) return null;
  const fog = live(what, options, FOG, onChange);
  if (fog.far <= fog.near) refuse(`${what}.far`, `a number above near, which is ${fog.near}`, fog.far);
  return fog;
};

export const lightingField: Field<Lighting> = (what, options = {}, onChange) =>
  live(what, options, LIGHTING, onChange);

function ignore(): void {}

/** A frame that is refilled for each draw, with no allocation. */
export class SceneFrame implements DrawFrame<Texture2D> {
  view: ArrayLike<number> = [];
  projection: ArrayLike<number> = [];
  technique = "color";
  depth: Texture2D | null = null;
  fog: FrameFog | null = null;
  readonly lighting = { ...DEFAULT_LIGHTING, toSun: [0, 1, 0] as Triple };
  readonly #noLights = {
    count: 0,
    places: new Float32Array(MAX_LIGHTS * 4),
    colors: new Float32Array(MAX_LIGHTS * 3),
  };
  lights: DrawLights = this.#noLights;
  readonly #fog: FrameFog = { color: [0, 0, 0], near: 0, far: 1 };
  readonly #fogColor = rgbReader("fog.color");
  readonly #ambient = rgbReader("lighting.ambient");
  readonly #sun = rgbReader("lighting.sun");

  setLights(lights: DrawLights | undefined): void {
    this.lights = lights ?? this.#noLights;
  }

  setAtmosphere(fog: FogOptions | null, lighting = NO_OPTIONS, background = BLACK): void {
    checkKeys("lighting", lighting, LIGHTING_KEYS);
    const { ambient = AMBIENT, sun = SUN, toSun = TO_SUN } = lighting;
    checkVector("lighting.toSun", toSun);
    const { x = 0, y = 0, z = 0 } = toSun;
    const length = Math.sqrt(x * x + y * y + z * z) || 1;
    this.lighting.ambient = this.#ambient(ambient);
    this.lighting.sun = this.#sun(sun);
    this.lighting.toSun[0] = x / length;
    this.lighting.toSun[1] = y / length;
    this.lighting.toSun[2] = z / length;

    this.fog = null;
    if (fog === null) return;
    checkKeys("fog", fog, FOG_KEYS);
    const near = FOG.near("fog.near", fog.near, ignore);
    this.#fog.color = this.#fogColor(fog.color ?? background);
    this.#fog.near = near;
    // `near` and `far` are set one at a time, so `far` may briefly be no larger.
    this.#fog.far = Math.max(FOG.far("fog.far", fog.far, ignore), near * 1.0001 + 1e-6);
    this.fog = this.#fog;
  }
}
