import {
  DataTexture,
  LinearFilter,
  LOD,
  NearestFilter,
  type Camera,
  type Material,
  type RawShaderMaterial,
  type Scene,
  type Texture,
  type WebGLRenderer,
} from "three";
import { DEFAULT_LIGHTING } from "../drawing/frame.js";
import type { Appearance, Pipeline, Sampler } from "../drawing/appearance.js";
import { Covers } from "../drawing/covers.js";
import { Notices } from "../drawing/notices.js";
import type { Playable } from "../drawing/attachments.js";
import { Preparations, withCover } from "../drawing/preparations.js";
import { SharedTextures } from "../drawing/shared-textures.js";
import { slicesOf } from "../drawing/slices.js";
import type { TextureLibrary } from "../drawing/textures.js";
import type { BatchSource } from "../world/draw/batch.js";
import { Arrangement } from "./arrangement.js";
import { CameraUniforms } from "./camera-uniforms.js";
import { PointLights } from "./point-lights.js";
import { DrawList } from "./draw-list.js";
import { rootOf } from "./graph.js";
import { compile } from "./compile.js";
import { distortionMaterial } from "./distortion.js";
import { SceneReader } from "./scene-reader.js";
import { MAX_TEXTURE_SIZE, type Device } from "./layer.js";
import type { ObjectAttachments } from "./object.js";
import { SceneLighting } from "./lighting.js";
import { PipelineMaterial, type Depths } from "./materials.js";

/** Renders inside one another, as in mirrors that face each other, that each keep their own buffers. */
const DEEPEST_RENDER = 4;

const NO_WEBGPU =
  "sparkdrift/three needs a WebGLRenderer, so no particles are drawn. " +
  "A WebGPURenderer does not run GLSL, even on its WebGL back end.";
const READ_SCENE = "Make the view with { readScene: true }.";
const NO_DEPTH = `A layer has render.softness, which needs the scene's depth, so it is drawn with hard edges. ${READ_SCENE}`;
const NO_DISTORTION = `A layer has render.distortion, which needs the scene's picture, so it is left out. ${READ_SCENE}`;
const UNREADABLE =
  "The scene is drawn with no depth buffer that can be copied, so render.softness gives hard edges, " +
  "and nothing hides render.distortion.";

function textureOf({ pixels: { width, height, data }, filter }: Sampler): Texture {
  const texture = new DataTexture(data, width, height);
  texture.minFilter = texture.magFilter = filter === "linear" ? LinearFilter : NearestFilter;
  texture.needsUpdate = true;
  return texture;
}

/**
 * Has the point lights and the slices in view as its children. It is an `LOD` because `LOD.update` is the only
 * hook that gets the camera before three uploads buffers, and a depth sort must come before the upload.
 */
export class Painter extends LOD implements Device {
  readonly isParticlePainter = true;
  readonly view: Device["view"];
  readonly textures = new SharedTextures(textureOf, (texture) => texture.dispose());
  readonly reader: SceneReader | null;
  readonly depths: Depths = { soft: null, drawn: null };
  readonly #preparations: Preparations<Texture>;
  readonly #world: BatchSource;
  readonly #library: TextureLibrary<Texture>;
  readonly #lists: DrawList[] = [];
  readonly #arrangement: Arrangement;
  readonly #materials = new Map<string, PipelineMaterial>();
  readonly #pointLights: PointLights;
  readonly #lighting = new SceneLighting();
  readonly #camera: CameraUniforms;
  readonly #covers = new Covers();
  readonly #notices = new Notices();
  readonly #conditions = { technique: "color", fog: false, depth: false };
  #listedCamera: Camera | null = null;
  #isRefused = false;
  #distortionMaterial: RawShaderMaterial | null = null;

  constructor(
    view: Device["view"],
    world: BatchSource,
    library: TextureLibrary<Texture>,
    attachments: ObjectAttachments,
    { lights, readScene }: { lights: number; readScene: boolean },
  ) {
    super();
    this.view = view;
    // The scene objects may be on other layers than the view.
    this.layers.enableAll();
    this.#world = world;
    this.#library = library;
    this.#preparations = new Preparations(library, this.textures);
    this.reader = readScene ? new SceneReader() : null;
    this.#arrangement = new Arrangement(view, attachments);
    this.#camera = new CameraUniforms(view, this.#lighting.lamps.uniforms);
    this.#pointLights = new PointLights(view, lights);
    for (const light of this.#pointLights.lights) this.add(light);
    const { frame } = this.#camera;
    const hasParticles = (): boolean => (world as { count?: number }).count !== 0;
    frame.lightCount = lights || undefined;
    frame.arrange = (order) => this.#arrangement.describe(order, this.#listedCamera as Camera, hasParticles);
  }

  get distortionMaterial(): RawShaderMaterial {
    return (this.#distortionMaterial ??= distortionMaterial());
  }

  override update(camera: Camera): void {
    const scene = rootOf(this) as Scene;
    // A render pass that draws the scene's depth or normals would draw every particle at the origin.
    const isSeen = this.#world.slices !== undefined || this.view.layers.test(camera.layers);
    const isDrawn =
      isSeen && !this.#isRefused && !scene.overrideMaterial && this.view.matrixWorld.determinant() !== 0;
    const count = isDrawn ? this.#list(scene, camera) : this.#pointLights.lights.length;
    if (this.children.length !== count) this.children.length = count;
  }

  materialFor(pipeline: Pipeline, appearance: Appearance): PipelineMaterial {
    let material = this.#materials.get(pipeline.key);
    if (!material)
      this.#materials.set(
        pipeline.key,
        (material = new PipelineMaterial(pipeline, appearance, this.#camera.values)),
      );
    return material;
  }

  beginDraw(renderer: WebGLRenderer, camera: Camera): boolean {
    this.#isRefused = !(renderer as { isWebGLRenderer?: boolean }).isWebGLRenderer;
    if (this.#isRefused) {
      this.#notices.error(NO_WEBGPU);
      return false;
    }
    this.#camera.update(renderer, camera, this.#pointLights.colors);
    return true;
  }

  readFor({ variant }: PipelineMaterial, renderer: WebGLRenderer, camera: Camera, render: number): void {
    const { reader, depths } = this;
    const isShift = variant.technique === "distortion";
    const isRead = reader && (isShift || (variant.soft && !this.view.depth));
    depths.drawn = isRead ? reader.depth(renderer, camera, render) : null;
    depths.soft = this.view.depth ?? depths.drawn;
    if (isRead && !depths.drawn) {
      this.#camera.values.depthDirection[0] = 0;
      this.#notices.warn(UNREADABLE);
    }
    if (isShift) reader?.beginShifts(renderer, camera, render);
  }

  prepare(effect: Playable, renderer: WebGLRenderer, scene: Scene, camera: Camera): Promise<void> {
    return this.#preparations.add(
      this.#world,
      effect,
      MAX_TEXTURE_SIZE,
      async ({ appearances, textures }) => {
        if (renderer.getContext().isContextLost()) return;
        const own = appearances.flatMap((appearance) =>
          withCover(this.#pipelineOf(appearance, scene)).map((one) => this.materialFor(one, appearance)),
        );
        const distorts = own.some(({ variant }) => variant.technique === "distortion");
        if (distorts || (!this.view.depth && own.some(({ variant }) => variant.soft)))
          this.reader?.reserve(renderer, distorts);
        for (const texture of textures) renderer.initTexture(texture);
        const materials: Material[] = distorts ? [...own, this.distortionMaterial] : own;
        const missing = new Set<unknown>(
          this.view.layers.test(camera.layers) ? this.#pointLights.lights : [],
        );
        scene.traverseVisible((object) => missing.delete(object));
        await compile(renderer, scene, camera, materials, missing.size);
      },
    );
  }

  /** Frees what is on the GPU. The next frame makes what it needs again. */
  free(): void {
    for (const list of this.#lists.splice(0)) list.dispose();
    this.#preparations.clear();
    this.reader?.dispose();
    this.#distortionMaterial?.dispose();
    for (const material of this.#materials.values()) material.dispose();
    this.#materials.clear();
    this.#pointLights.update(undefined);
    this.children.length = this.#pointLights.lights.length;
    this.#isRefused = false;
  }

  #pipelineOf(appearance: Appearance, scene: Scene): Pipeline | null {
    const conditions = this.#conditions;
    conditions.technique = this.reader && appearance.uniforms.distortion[0] > 0 ? "distortion" : "color";
    conditions.fog = Boolean(scene.fog);
    conditions.depth = Boolean(this.reader ?? this.view.depth);
    return appearance.pipeline(conditions);
  }

  #listFor(camera: Camera): DrawList {
    const lists = this.#lists;
    let depth = 0;
    while (depth < DEEPEST_RENDER && lists[depth]?.isOpen && lists[depth].cameraId !== camera.id) depth++;
    return (lists[depth] ??= new DrawList(this, this.#library));
  }

  /** Puts the slices to draw after the point lights, and gives the number of children. */
  #list(scene: Scene, camera: Camera): number {
    const { view } = this;
    const { groupOrders, renderOrders } = this.#arrangement;
    const frame = this.#camera.frameFor(camera);
    this.#listedCamera = camera;
    const batches = this.#world.batches(frame);
    const slices = this.#covers.addTo(slicesOf(this.#world, batches));
    const list = this.#listFor(camera);
    this.#pointLights.update((frame.lights = this.#world.lights));
    list.begin(camera);
    list.layers.begin(batches);
    let isAnyLit = false;
    for (let index = 0; index < slices.length; index++) {
      const { batch, group, isCover } = slices[index];
      const { style } = batch;
      if (!this.reader && style.distortion > 0) this.#notices.warn(NO_DISTORTION);
      else if (!this.reader && style.softness > 0 && !view.depth) this.#notices.warn(NO_DEPTH);
      const layer = list.layers.toDraw(batch);
      const own = layer && this.#pipelineOf(layer.appearance, scene);
      const pipeline = isCover ? own?.cover : own;
      if (!layer || !pipeline) continue;
      list.add(
        slices[index],
        layer,
        pipeline,
        groupOrders[group] ?? 0,
        renderOrders[group] ?? view.renderOrder,
      );
      isAnyLit ||= style.lit;
    }
    frame.lighting =
      isAnyLit && this.#lighting.gather(scene, camera, view, batches) ? this.#lighting : DEFAULT_LIGHTING;
    return list.end(this, this.#pointLights.lights.length);
  }
}
