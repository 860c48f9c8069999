import type { Regl } from "regl";
import type { Playable } from "../drawing/attachments.js";
import { slicesOf } from "../drawing/slices.js";
import type { TextureLibrary } from "../drawing/textures.js";
import { refuse } from "../world/arguments.js";
import type { BatchSource, DrawBatch, DrawSlice, Writable } from "../world/draw/batch.js";
import { SceneFrame } from "./atmosphere.js";
import { premultiplied } from "../stage/colors.js";
import { isSolid } from "../world/draw/style.js";
import { FilterChain, checkTarget, type SharedContext } from "./chain.js";
import type { FilterTarget } from "./filter.js";
import type { CameraMatrices } from "../stage/camera-matrices.js";
import { hasTechnique, type ObjectList, type Pass, type StageObject } from "./objects.js";
import { Painter } from "./painter.js";
import { Screen, type ScreenPass } from "./screen.js";
import { FXAA } from "./fxaa.js";
import type { StageSettings } from "./stage-options.js";
import { DEPTH_TEXTURE, hasHalfFloat, Target } from "./target.js";

/** The parts of a stage that outlive a regl. */
export interface StageScene {
  readonly settings: StageSettings;
  readonly matrices: CameraMatrices;
  readonly library: TextureLibrary;
  readonly objects: ObjectList;
  readonly antialias: boolean;
  wake(): void;
}

/** The inputs that change from frame to frame. */
export interface FrameInput {
  source: BatchSource;
  time: number;
  /** The canvas's height, in CSS pixels. */
  cssHeight: number;
  mayLinger: boolean;
}

const CLEAR_COLOR = { color: [0, 0, 0, 0] as [number, number, number, number] };
const CLEAR_ALL = { ...CLEAR_COLOR, depth: 1 };
const NO_COLOR = [false, false, false, false];

const isInView = ({ visible, count }: DrawBatch): boolean => visible && count > 0;
const isSoft = ({ style }: DrawBatch): boolean => style.softness > 0;
const isSolidSlice = ({ batch }: DrawSlice): boolean => isSolid(batch);
const isNotSolid = (slice: DrawSlice): boolean => !isSolidSlice(slice);
const hasColor = (object: StageObject): boolean => hasTechnique(object, "color");

/** As `filter`, but into a list that is reused. */
function select<Item>(all: readonly Item[], wanted: (item: Item) => boolean, into: Item[]): Item[] {
  let count = 0;
  for (let index = 0; index < all.length; index++) if (wanted(all[index])) into[count++] = all[index];
  into.length = count;
  return into;
}

/** Draws a stage's frames with one regl: objects, then particles, then filters. */
export class Compositor {
  readonly chain: FilterChain;
  readonly #regl: Regl;
  readonly #scene: StageScene;
  readonly #painter: Painter;
  readonly #screen: Screen;
  readonly #frame = new SceneFrame();
  readonly #batches: DrawBatch[] = [];
  #slices: readonly DrawSlice[] = [];
  readonly #subset: DrawSlice[] = [];
  /** Both the objects' pass and what the filters' contexts have in common. */
  readonly #state: Writable<Pass & SharedContext>;
  readonly #clear = { ...CLEAR_ALL };
  /** For soft particles, which cannot read the depth buffer that they are tested against. */
  readonly #depthCopy: Target;
  /** Objects and solid meshes, before their edges are smoothed. */
  readonly #aliased: Target;
  #fxaa: ScreenPass<object> | null = null;
  /** What prepared effects need of the targets, which are then made again at once after a resize. */
  #reserved: { soft: boolean; solid: boolean } | null = null;
  #background = "";
  #redrawClear = CLEAR_COLOR;

  constructor(regl: Regl, scene: StageScene, time: number) {
    this.#regl = regl;
    this.#scene = scene;
    this.#painter = new Painter(regl, scene.library);
    this.#screen = new Screen(regl);
    this.#depthCopy = new Target(regl, 1, "own");
    this.#aliased = new Target(regl, 1, this.#screen.scene);
    const { view, projection, position } = scene.matrices;
    Object.assign(this.#frame, { view, projection });
    this.#state = {
      regl,
      camera: { view, projection, position },
      technique: "color",
      lights: this.#frame.lights,
      lighting: this.#frame.lighting,
      fog: null,
      time,
      dt: 0,
      width: 0,
      height: 0,
      pixelRatio: 1,
      background: CLEAR_COLOR.color,
      isHalfFloat: hasHalfFloat(regl),
      batches: this.#batches,
      objects: scene.objects.visible,
      redraw: (technique, target) => this.#redraw(technique, target),
    };
    this.chain = new FilterChain(this.#state, this.#screen, scene.wake);
  }

  draw(input: FrameInput): void {
    const { chain } = this;
    const screen = this.#screen;
    screen.image = null;
    this.#regl.poll();
    this.#state.dt = input.time - this.#state.time;
    this.#state.time = input.time;
    this.#begin(input);
    chain.call("beforeFrame");
    this.#cull(input.source);
    this.#copyDepth();
    chain.call("afterCull");
    if (!chain.needsImage) return screen.within(null, this.#drawScene);

    if (this.#scene.antialias && (this.#state.objects.length > 0 || this.#batches.some(isSolid))) {
      screen.within(this.#aliased, this.#drawSolids);
      (this.#fxaa ??= screen.createPass(FXAA, {})).draw(this.#aliased, screen.scene);
      screen.within(screen.scene, this.#drawRest);
    } else {
      screen.within(screen.scene, this.#drawScene);
    }
    screen.image = screen.scene;
    chain.call("afterFrame");
    screen.present();
    screen.image = null;
  }

  prepare(world: BatchSource, effect: Playable, inputNow: () => FrameInput): Promise<void> {
    const { filters, fog } = this.#scene.settings;
    const techniques = filters.length > 0 ? ["color", "normals", "distortion"] : ["color"];
    return this.#painter.prepare(world, effect, { techniques, fogs: [Boolean(fog)] }, (pipelines) => {
      const reserved = (this.#reserved ??= { soft: false, solid: false });
      reserved.soft ||= pipelines.some(({ variant }) => variant.soft);
      reserved.solid ||= pipelines.some(({ cullsBack }) => cullsBack);
      this.#regl.poll();
      this.#begin(inputNow());
      this.#reserve();
    });
  }

  destroy(): void {
    this.chain.destroy();
    this.#release();
    this.#fxaa?.destroy();
    this.#screen.destroy();
    this.#painter.destroy();
  }

  #release(): void {
    this.chain.release();
    this.#screen.release();
    this.#aliased.release();
    this.#depthCopy.release();
  }

  #begin(input: FrameInput): void {
    const { chain } = this;
    const hadImage = chain.needsImage;
    const isResized = this.#updateState(input);
    chain.begin(this.#scene.settings.filters, input.mayLinger);
    if (hadImage && !chain.needsImage) this.#release();
    if (isResized || hadImage !== chain.needsImage) this.#reserve();
  }

  #reserve(): void {
    if (!this.#reserved) return;
    const { soft, solid } = this.#reserved;
    const hasObjects = this.#scene.objects.count > 0;
    if (soft && hasObjects) void this.#depthCopy.framebuffer;
    this.chain.reserve();
    if (!this.chain.needsImage) return;
    this.#screen.reserve();
    if (!this.#scene.antialias || !(solid || hasObjects)) return;
    this.#fxaa ??= this.#screen.createPass(FXAA, {});
    void this.#aliased.framebuffer;
  }

  /** True if the size has changed. */
  #updateState({ cssHeight }: FrameInput): boolean {
    const state = this.#state;
    const { drawingBufferWidth: width, drawingBufferHeight: height } = this.#regl._gl;
    const isResized = width !== state.width || height !== state.height;
    if (isResized) {
      this.#release();
      this.chain.resize();
    }
    state.width = width;
    state.height = height;
    state.pixelRatio = height / cssHeight;
    const { background, fog, lighting } = this.#scene.settings;
    if (background !== this.#background) state.background = this.#clear.color = premultiplied(background);
    this.#background = background;
    this.#frame.setAtmosphere(fog, lighting, background);
    state.fog = this.#frame.fog;
    return isResized;
  }

  #cull(source: BatchSource): void {
    const all = source.batches(this.#frame);
    this.#frame.setLights(source.lights);
    this.#state.lights = this.#frame.lights;
    this.#painter.begin(all);
    this.#slices = slicesOf(source, all);
    select(all, isInView, this.#batches);
    this.#scene.objects.cull(this.#regl, this.#frame);
  }

  #copyDepth(): void {
    this.#frame.depth = null;
    if (!this.#batches.some(isSoft) || !this.#state.objects.some(hasColor)) return;
    if (!this.#regl.hasExtension(DEPTH_TEXTURE)) return;
    this.#screen.within(this.#depthCopy, this.#drawBackdrop, NO_COLOR);
    this.#frame.depth = this.#depthCopy.depth;
  }

  #redraw(technique: string, target: FilterTarget): void {
    if (typeof technique !== "string") refuse("redraw", 'a technique such as "normals"', technique);
    checkTarget("redraw: target", target);
    this.#redrawClear = target.depthOwner === target ? CLEAR_ALL : CLEAR_COLOR;
    this.#state.technique = this.#frame.technique = technique;
    try {
      this.#screen.within(target, this.#drawTechnique);
    } finally {
      this.#state.technique = this.#frame.technique = "color";
    }
  }

  #drawObjects(): void {
    const state = this.#state;
    for (let index = 0; index < state.objects.length; index++) {
      if (hasTechnique(state.objects[index], state.technique)) state.objects[index].draw(state);
    }
  }

  readonly #drawBackdrop = (): void => {
    this.#regl.clear(this.#clear);
    this.#drawObjects();
  };

  readonly #drawSolids = (): void => {
    this.#drawBackdrop();
    this.#painter.draw(select(this.#slices, isSolidSlice, this.#subset), this.#frame);
  };

  readonly #drawRest = (): void =>
    this.#painter.draw(select(this.#slices, isNotSolid, this.#subset), this.#frame);

  readonly #drawScene = (): void => {
    this.#drawBackdrop();
    this.#painter.draw(this.#slices, this.#frame);
  };

  readonly #drawTechnique = (): void => {
    this.#regl.clear(this.#redrawClear);
    this.#drawObjects();
    this.#painter.draw(this.#slices, this.#frame);
  };
}
