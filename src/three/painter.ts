import { LOD, type Camera, type Object3D, type Scene, type Texture } from "three";
import { DEFAULT_LIGHTING } from "../drawing/frame.js";
import type { Appearance, Pipeline } from "../drawing/appearance.js";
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
import { rootOf } from "../drawing/scene-graph.js";
import type { Backend, BackendFactory, Device } from "./backend.js";
import { EnvironmentLight } from "./environment-light.js";
import { MAX_TEXTURE_SIZE } from "./layer.js";
import { MaterialCache } from "./material-cache.js";
import type { Materials } from "./own-materials.js";
import type { ObjectAttachments } from "./object.js";
import { SceneLighting } from "./lighting.js";

/** Renders inside one another, as in mirrors that face each other, that each keep their own buffers. */
const DEEPEST_RENDER = 4;

const READ_SCENE = "Make the view with { readScene: true }.";
const NO_DEPTH = `A layer has render.softness, which needs the scene's depth, so it is drawn with hard edges. ${READ_SCENE}`;
const NO_DISTORTION = `A layer has render.distortion, which needs the scene's picture, so it is left out. ${READ_SCENE}`;

/**
 * Has the point lights and the slices in view as its children. It is an `LOD` because `LOD.update` is the only
 * hook that gets the camera before three uploads buffers, and a depth sort must come before the upload.
 */
export class Painter extends LOD implements Device {
  readonly isParticlePainter = true;
  readonly view: Device["view"];
  readonly textures: SharedTextures<Texture>;
  readonly backend: Backend;
  readonly #readsScene: boolean;
  readonly #preparations: Preparations<Texture>;
  readonly #world: BatchSource;
  readonly #library: TextureLibrary<Texture>;
  readonly #lists: DrawList[] = [];
  readonly #arrangement: Arrangement;
  readonly #materials: MaterialCache;
  readonly #pointLights: PointLights;
  readonly #lighting = new SceneLighting();
  readonly #environment: EnvironmentLight;
  readonly #camera: CameraUniforms;
  readonly #covers = new Covers();
  readonly #notices = new Notices();
  readonly #conditions = { technique: "color", fog: false, depth: false };
  #listedCamera: Camera | null = null;

  constructor(
    view: Device["view"],
    world: BatchSource,
    library: TextureLibrary<Texture>,
    attachments: ObjectAttachments,
    materials: Materials,
    { lights, readScene }: { lights: number; readScene: boolean },
    createBackend: BackendFactory,
  ) {
    super();
    this.view = view;
    // The scene objects may be on other layers than the view.
    this.layers.enableAll();
    this.#world = world;
    this.#library = library;
    this.#readsScene = readScene;
    this.#arrangement = new Arrangement(view, attachments);
    this.#pointLights = new PointLights(view, lights);
    this.#camera = new CameraUniforms(view, this.#lighting.uniforms, this.#pointLights.colors);
    this.backend = createBackend({ view, camera: this.#camera, notices: this.#notices, readScene });
    this.#environment = new EnvironmentLight(this.backend, () => view.onTextureChange?.());
    this.#materials = new MaterialCache(this.backend, materials);
    this.textures = new SharedTextures(this.backend.createTexture, (texture) => texture.dispose());
    this.#preparations = new Preparations(library, this.textures);
    for (const light of this.#pointLights.lights) this.add(light);
    const { frame } = this.#camera;
    const hasParticles = (): boolean => (world as { count?: number }).count !== 0;
    frame.lightCount = lights || undefined;
    frame.arrange = (order) => this.#arrangement.describe(order, this.#listedCamera as Camera, hasParticles);
  }

  override update(camera: Camera): void {
    const scene = rootOf<Object3D>(this) as Scene;
    // A render pass that draws the scene's depth or normals would draw every particle at the origin.
    const isSeen = this.#world.slices !== undefined || this.view.layers.test(camera.layers);
    const isDrawn =
      isSeen &&
      !this.backend.isRefused &&
      !scene.overrideMaterial &&
      this.view.matrixWorld.determinant() !== 0;
    const count = isDrawn ? this.#list(scene, camera) : this.#pointLights.lights.length;
    if (this.children.length !== count) this.children.length = count;
  }

  prepare(effect: Playable, renderer: unknown, scene: Scene, camera: Camera): Promise<void> {
    const { view, backend } = this;
    return this.#preparations.add(this.#world, effect, MAX_TEXTURE_SIZE, async (prepared) => {
      const { appearances, textures } = prepared;
      const uses = appearances.flatMap((appearance) =>
        withCover(this.#pipelineOf(appearance, scene)).map((pipeline) => ({
          appearance,
          variant: pipeline.variant,
          material: this.#materials.get(pipeline, appearance),
          isOwn: Boolean(this.#materials.sourceOf(pipeline, appearance)),
        })),
      );
      const missing = new Set<Object3D>(view.layers.test(camera.layers) ? this.#pointLights.lights : []);
      scene.traverseVisible((object) => missing.delete(object));
      await backend.prepare(renderer, { scene, camera, uses, textures, missingLights: [...missing] });
      if (prepared.isHeld && uses.some(({ variant, isOwn }) => variant.lit && !isOwn))
        await this.#environment.settle(scene);
    });
  }

  /** Frees what is on the GPU. The next frame makes what it needs again. */
  free(): void {
    for (const list of this.#lists.splice(0)) list.dispose();
    this.#preparations.clear();
    this.#environment.free();
    this.backend.free();
    this.#materials.clear();
    this.#pointLights.update(undefined);
    this.children.length = this.#pointLights.lights.length;
  }

  #pipelineOf(appearance: Appearance, scene: Scene): Pipeline | null {
    const conditions = this.#conditions;
    conditions.technique = this.#readsScene && appearance.uniforms.distortion[0] > 0 ? "distortion" : "color";
    conditions.fog = Boolean(scene.fog);
    conditions.depth = this.#readsScene || Boolean(this.view.depth);
    return appearance.pipeline(conditions);
  }

  #listFor(camera: Camera): DrawList {
    const lists = this.#lists;
    let depth = this.backend.nesting;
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
      if (!this.#readsScene && style.distortion > 0) this.#notices.warn(NO_DISTORTION);
      else if (!this.#readsScene && style.softness > 0 && !view.depth) this.#notices.warn(NO_DEPTH);
      const layer = list.layers.toDraw(batch);
      const own = layer && this.#pipelineOf(layer.appearance, scene);
      const pipeline = isCover ? own?.cover : own;
      if (!layer || !pipeline) continue;
      const isOwn = this.#materials.sourceOf(pipeline, layer.appearance) !== undefined;
      if (isOwn && isCover) continue;
      const object = list.add(
        slices[index],
        layer,
        pipeline,
        this.#materials.get(pipeline, layer.appearance),
        groupOrders[group] ?? 0,
        renderOrders[group] ?? view.renderOrder,
      );
      object.castShadow = isOwn && view.castShadow;
      object.receiveShadow = isOwn && view.receiveShadow;
      isAnyLit ||= style.lit && !isOwn;
    }
    if (isAnyLit) this.#environment.update(scene);
    const isLit =
      isAnyLit && this.#lighting.gather(scene, camera, view, batches, this.#environment.coefficients);
    frame.lighting = isLit ? this.#lighting : DEFAULT_LIGHTING;
    return list.end(this, this.#pointLights.lights.length);
  }
}
