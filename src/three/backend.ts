// What differs between three's two renderers: materials, geometry, and the reading of the scene.
import type { Camera, Material, Object3D, Scene, Texture, WebGLRenderTarget } from "three";
import type { Appearance, Pipeline, Sampler } from "../drawing/appearance.js";
import type { BatchInputs } from "../drawing/inputs.js";
import type { Notices } from "../drawing/notices.js";
import type { SharedTextures } from "../drawing/shared-textures.js";
import type { ShaderVariant } from "../shaders/variant.js";
import type { DrawBatch } from "../world/draw/batch.js";
import type { CameraUniforms } from "./camera-uniforms.js";
import type { LayerGeometry, ListedRender, SliceObject } from "./slice-object.js";

/** Drawn just before and just after a render's distorting layers. */
export interface DistortionPasses {
  readonly before?: Object3D;
  readonly after: Object3D;
  dispose(): void;
}

/** All that drawing an effect in a scene takes. */
export interface Preparation {
  readonly scene: Scene;
  readonly camera: Camera;
  readonly uses: readonly {
    appearance: Appearance;
    variant: ShaderVariant;
    material: Material;
    isOwn: boolean;
  }[];
  readonly textures: readonly Texture[];
  /** The view's point lights that have yet to join the scene. A program's key counts them. */
  readonly missingLights: readonly Object3D[];
}

/** A scene to draw into a row of float pixels. */
export interface Swatch {
  readonly scene: Scene;
  readonly camera: Camera;
  readonly target: WebGLRenderTarget;
}

export interface Backend<Renderer = unknown> {
  /** Whether it draws the form `point` as points, and not as quads. */
  readonly hasPoints: boolean;
  /** True once it has met a renderer of the other kind. */
  readonly isRefused: boolean;
  /** The renders around this one whose draw calls have yet to reach the GPU, so that their buffers must stay as they are. */
  readonly nesting: number;
  /** The one that last drew or prepared. */
  readonly renderer: Renderer | null;
  /** Throws for one of another kind. */
  checkRenderer(renderer: unknown): void;
  createTexture(this: void, sampler: Sampler): Texture;
  createGeometry(batch: DrawBatch, inputs: BatchInputs, variant: ShaderVariant): LayerGeometry;
  /** It draws any layer that has this pipeline. */
  createMaterial(pipeline: Pipeline, appearance: Appearance): Material;
  /** Likewise, with a user's material, which stays as it is. */
  adaptMaterial(source: Material, pipeline: Pipeline, appearance: Appearance): Material;
  createSlice(list: ListedRender): SliceObject;
  createDistortion(list: ListedRender): DistortionPasses;
  /** A number for a render that will read the scene. */
  nextRender(): number;
  beginDraw(slice: SliceObject, renderer: Renderer, camera: Camera): void;
  endDraw(renderer: Renderer): void;
  prepare(renderer: Renderer, preparation: Preparation): Promise<void>;
  /** Draws outside any render, leaves the renderer as it was, and gives the RGBA pixels. */
  readSwatch(renderer: Renderer, swatch: Swatch): Promise<Float32Array>;
  /** It makes what it needs again. */
  free(): void;
}

/** What the layers of one view share. */
export interface Device {
  readonly view: Object3D & { readonly depth: Texture | null; readonly onTextureChange?: () => void };
  readonly textures: SharedTextures<Texture>;
  readonly backend: Backend;
}

export interface BackendOptions {
  readonly view: Device["view"];
  readonly camera: CameraUniforms;
  readonly notices: Notices;
  readonly readScene: boolean;
}

export type BackendFactory = (options: BackendOptions) => Backend;
