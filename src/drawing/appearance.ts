import { SHAPES, type ShapeName } from "../shaders/shapes.js";
import { INPUTS, type Form, type Input, type Technique, type ShaderVariant } from "../shaders/variant.js";
import type { DrawBatch, DrawStyle } from "../world/draw/batch.js";
import { blendingOf, COVER, covers, type Blending } from "./blending.js";
import { packCurve } from "./curve.js";
import { DISTORTION_RANGE } from "./frame.js";
import { BatchInputs } from "./inputs.js";
import { materialResources, type Sampler } from "./material.js";
import type { LayerImages } from "./textures.js";

/** A shader and the GL state that goes with it. Depth is always tested, with less-or-equal. */
export interface Pipeline {
  /** Equal for equal pipelines. */
  readonly key: string;
  readonly variant: ShaderVariant;
  /** Null for no blending, and then depth is written. */
  readonly blending: Blending | null;
  readonly cullsBack: boolean;
  /** For a glow, the same shader as it dims what is behind. See covers.ts. */
  readonly cover?: Pipeline;
}

export type { Sampler };

function formOf({ mode, axis }: DrawStyle): Form {
  if (mode === "billboard" && axis === "up") return "upright";
  return mode === "flat" && axis === "heading" ? "heading" : mode;
}

function hasTechnique({ distortion, blend }: DrawStyle, technique: string): technique is Technique {
  if (distortion > 0) return technique === "distortion";
  return technique === "color" || (technique === "normals" && blend === "opaque");
}

/** All that a renderer needs to draw a batch, for as long as it `fits`. */
export class Appearance {
  readonly inputs: BatchInputs;
  /** The name of a host's own material. */
  readonly material: string | undefined;
  /** The layer's own uniforms. One of length 1 is a `float`. `inputs.read` refreshes its two; the rest are fixed. */
  readonly uniforms: Record<string, Float32Array>;
  readonly samplers: Record<string, Sampler> = {};
  readonly #batch: DrawBatch;
  readonly #made: Pick<DrawBatch, "style" | "sizeCurve" | "colorCurve"> & { images: LayerImages };
  readonly #base: Omit<ShaderVariant, "technique" | "lit" | "soft" | "fog">;
  readonly #pipelines: Pipeline[] = [];

  constructor(batch: DrawBatch, images: LayerImages, maxTextureSize: number) {
    const { sprite, images: sampled } =
      typeof images === "object" && "sprite" in images ? images : { sprite: images, images: [] };
    const { style, sizeCurve, colorCurve, scalesSoftness = false } = batch;
    const { pixelProgram } = style;
    const form = formOf(style);
    const isFacing = form === "billboard" || form === "point";
    const image = typeof sprite === "string" || style.mesh?.isTextured === false ? null : sprite;
    const shape: ShapeName | null = image ? null : typeof sprite === "string" ? sprite : "square";
    const pivot = style.pivot.x !== 0 || style.pivot.y !== 0;
    const isRound = shape !== null && SHAPES[shape].round && style.aspect === 1 && !pivot && !pixelProgram;
    const rotates = form === "mesh" || (form !== "stretched" && !isRound);
    const isUsed = (input: Input): boolean => {
      // The colour is among a material's inputs, and so is the scale of a mesh's softness.
      if (pixelProgram && ("rgba".includes(input) || (input === "life" && form === "mesh"))) return false;
      if (input === "life" && scalesSoftness) return true;
      if (input === "age" || input === "life") return Boolean(sizeCurve ?? colorCurve);
      if (input === "frame") return shape === null || style.axis === "scaledTurn";
      if (input === "rotation") return rotates;
      if (input === "a") return style.blend !== "opaque" || style.material !== undefined;
      return !(isFacing && input.startsWith("u"));
    };

    this.#batch = batch;
    this.material = style.material;
    this.#made = { style, sizeCurve, colorCurve, images };
    this.inputs = new BatchInputs(batch, form === "ribbon" ? [] : INPUTS.filter(isUsed));
    this.uniforms = {
      ...this.inputs.uniforms,
      pivot: Float32Array.of(style.pivot.x, style.pivot.y),
      level: style.level === "y" ? Float32Array.of(0, 1, 0) : Float32Array.of(0, 0, 1),
      aspect: Float32Array.of(style.aspect),
      stretch: Float32Array.of(style.stretch),
      brightness: Float32Array.of(style.brightness),
      softness: Float32Array.of(style.softness),
      distortion: Float32Array.of(style.distortion / DISTORTION_RANGE),
    };
    if (image) {
      const pixels = image.sheet(style, maxTextureSize);
      batch.setFrameAspect?.(pixels.cell[1] / pixels.cell[0]);
      this.samplers.sheet = { pixels, filter: "linear" };
      this.uniforms.sheetCell = Float32Array.from(pixels.cell);
      this.uniforms.sheetGrid = Float32Array.of(...pixels.grid, style.frameCount);
    }
    if (pixelProgram) {
      const { uniforms, samplers } = materialResources(pixelProgram, sampled, maxTextureSize);
      Object.assign(this.uniforms, uniforms);
      Object.assign(this.samplers, samplers);
    }
    this.#base = {
      form,
      blend: style.blend === "glow" ? "additive" : typeof style.blend === "string" ? style.blend : "factors",
      shape,
      blendFrames: !shape && style.blendFrames,
      nearest: !shape && style.filter === "nearest",
      oblong: !isFacing || style.aspect !== 1,
      rotates,
      pivot,
      isBlade: style.axis === "blade",
      isScaled: style.axis === "scaledTurn",
      isOpen: style.mesh?.isOpen ?? false,
      scalesSoftness,
      sizeCurve: form !== "ribbon" && this.#addCurve("sizeCurve", 1),
      colorCurve: form !== "ribbon" && this.#addCurve("colorCurve", 4),
      attributes: this.inputs.attributes,
      pixelCode: pixelProgram?.code,
    };
  }

  /** False once the batch has another style, curve or image, or a column that `inputs` has no attribute for. */
  fits(images: LayerImages): boolean {
    const { style, sizeCurve, colorCurve } = this.#batch;
    const made = this.#made;
    if (made.images !== images || made.style !== style) return false;
    if (made.sizeCurve !== sizeCurve || made.colorCurve !== colorCurve) return false;
    return this.inputs.fits();
  }

  /**
   * Null if the layer lacks the frame's technique. Of fog and depth, only their presence counts. Frames that are alike
   * get the same object.
   */
  pipeline({ technique, fog, depth }: { technique: string; fog: unknown; depth: unknown }): Pipeline | null {
    const { style } = this.#made;
    if (!hasTechnique(style, technique)) return null;
    const isColor = technique === "color";
    const soft = Boolean(depth) && style.softness > 0 && style.blend !== "opaque";
    const isFogged = isColor && Boolean(fog) && style.fog;
    const slot = Number(isColor) + 2 * Number(soft) + 4 * Number(isFogged);
    if (this.#pipelines[slot]) return this.#pipelines[slot];

    const variant: ShaderVariant = {
      ...this.#base,
      technique,
      lit: isColor && style.lit,
      soft,
      fog: isFogged ? (covers(style.blend) ? "tint" : "fade") : "none",
    };
    const cullsBack = variant.form === "mesh" && style.blend === "opaque" && !variant.isOpen;
    const blendedBy = (blending: Blending | null): Pipeline => ({
      key: JSON.stringify([variant, blending]),
      variant,
      blending,
      cullsBack,
    });
    return (this.#pipelines[slot] = {
      ...blendedBy(blendingOf(style.blend, technique)),
      cover: isColor && style.blend === "glow" ? blendedBy(COVER) : undefined,
    });
  }

  #addCurve(name: "sizeCurve" | "colorCurve", channels: number): boolean {
    const samples = this.#made[name];
    if (!samples) return false;
    const pixels = packCurve(samples, channels);
    this.samplers[name] = { pixels, filter: "nearest" };
    this.uniforms[`${name}Scale`] = Float32Array.from(pixels.scale);
    return true;
  }
}
