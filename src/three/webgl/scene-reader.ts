import {
  FloatType,
  UnsignedShortType,
  Vector4,
  type Camera,
  type Texture,
  type WebGLRenderer,
  type WebGLRenderTarget,
} from "three";
import {
  blit,
  boundFramebuffer,
  BYTES,
  depthTarget,
  framebufferOf,
  HALF_FLOATS,
  hasHalfFloats,
  SceneCopy,
  type ColorFormat,
  type DepthName,
  type Layout,
} from "./scene-copy.js";

/** A copy is freed once this many renders have used only others. */
const IDLE_RENDERS = 240;
/** The usual one first. */
const CANVAS_DEPTHS = ["depth24Stencil", "depth24", "depth16"] as const;
const NO_ALPHA: ColorFormat = { ...BYTES, internalFormat: "RGB8" };
const ZEROS = [0, 0, 0, 0];

/** As three chooses it. */
function depthOf({ depthBuffer, stencilBuffer, depthTexture }: WebGLRenderTarget): DepthName | null {
  if (!depthBuffer) return null;
  if (depthTexture?.type === FloatType) return stencilBuffer ? "depth32Stencil" : "depth32";
  if (stencilBuffer) return "depth24Stencil";
  return depthTexture?.type === UnsignedShortType ? "depth16" : "depth24";
}

/** WebGL does not tell the depth format of a framebuffer that the browser made, so a pixel is copied to find it. */
function probeDepth(renderer: WebGLRenderer): DepthName | null {
  const gl = renderer.getContext();
  if (!gl.getParameter(gl.DEPTH_BITS)) return null;
  const isCopied = (name: DepthName): boolean => {
    const target = depthTarget(1, 1, name);
    gl.getError();
    blit(renderer, target, new Vector4(0, 0, 1, 1), gl.DEPTH_BUFFER_BIT);
    const error = gl.getError();
    target.depthTexture?.dispose();
    target.dispose();
    return error === gl.NO_ERROR;
  };
  return CANVAS_DEPTHS.find(isCopied) ?? null;
}

/** Copies the depth and the colour that a render has drawn so far, when a layer needs them. */
export class SceneReader {
  /** The pixels that the render may draw: x, y, width and height. */
  readonly area = new Vector4();
  readonly #copies: SceneCopy[] = [];
  readonly #probed = new WeakMap<object, Pick<Layout, "color" | "depth">>();
  readonly #layout: Layout = { width: 0, height: 0, color: BYTES, depth: null };
  readonly #scissor = new Vector4();
  /** Counts the renders that have read the scene. */
  #renders = 0;
  /** What `endShifts` goes back to. */
  #drawn: WebGLFramebuffer | null | undefined;

  /** A number for a render that will read the scene. */
  nextRender(): number {
    const copies = this.#copies;
    for (let index = copies.length - 1; index >= 0; index--) {
      if (this.#renders - copies[index].render > IDLE_RENDERS) copies.splice(index, 1)[0].dispose();
    }
    return ++this.#renders;
  }

  /** The depth as it was when the render first asked. A render inside it may have used the same copy since. */
  depth(renderer: WebGLRenderer, camera: Camera, render: number): Texture | null {
    const copy = this.#open(renderer, camera, render);
    if (!copy.depth) return null;
    if (!copy.hasDepth) blit(renderer, copy.depth, this.area, renderer.getContext().DEPTH_BUFFER_BIT);
    copy.hasDepth = true;
    return copy.depth.depthTexture;
  }

  /** Until `endShifts`, draw calls add to the shifts, with the render's own viewport and scissor. */
  beginShifts(renderer: WebGLRenderer, camera: Camera, render: number): void {
    const gl = renderer.getContext() as WebGL2RenderingContext;
    const copy = this.#open(renderer, camera, render);
    const framebuffer = framebufferOf(renderer, copy.shifts);
    this.#drawn = boundFramebuffer(renderer);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, framebuffer);
    if (copy.hasShifts) return;
    renderer.state.buffers.color.setMask(true);
    gl.clearBufferfv(gl.COLOR, 0, ZEROS);
    copy.hasShifts = true;
  }

  endShifts(renderer: WebGLRenderer): void {
    if (this.#drawn === undefined) return;
    const gl = renderer.getContext() as WebGL2RenderingContext;
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, this.#drawn);
    this.#drawn = undefined;
  }

  /** With the colour as it is now. Null if the render has drawn no shifts. */
  picture(renderer: WebGLRenderer, camera: Camera, render: number): SceneCopy | null {
    const copy = this.#open(renderer, camera, render);
    if (!copy.hasShifts) return null;
    blit(renderer, copy.color, this.area, renderer.getContext().COLOR_BUFFER_BIT);
    return copy;
  }

  /** Makes the copies for the renderer's present target, and for an `EffectComposer`'s of that size. */
  reserve(renderer: WebGLRenderer, distorts: boolean): void {
    const own = { ...this.#measure(renderer) };
    const composed: Layout = { ...own, color: HALF_FLOATS, depth: "depth24" };
    for (const layout of hasHalfFloats(renderer) ? [own, composed] : [own]) {
      const { depth, color, shifts } = this.#copyFor(renderer, layout);
      for (const target of distorts ? [depth, color, shifts] : [depth])
        if (target) framebufferOf(renderer, target);
    }
  }

  dispose(): void {
    for (const copy of this.#copies.splice(0)) copy.dispose();
  }

  #open(renderer: WebGLRenderer, camera: Camera, render: number): SceneCopy {
    const layout = this.#measure(renderer);
    const copy = this.#copyFor(renderer, layout);
    const target = (copy.source = renderer.getRenderTarget());
    if (copy.render !== render || copy.cameraId !== camera.id) copy.hasDepth = copy.hasShifts = false;
    copy.render = render;
    copy.cameraId = camera.id;
    const { area } = this;
    // It is empty until the renderer's size or target is first set.
    if (renderer.getCurrentViewport(area).z <= 0) area.set(0, 0, layout.width, layout.height);
    this.#narrow(this.#scissor.set(0, 0, layout.width, layout.height));
    if (target?.scissorTest) this.#narrow(target.scissor);
    else if (!target && renderer.getScissorTest())
      this.#narrow(renderer.getScissor(this.#scissor).multiplyScalar(renderer.getPixelRatio()).round());
    return copy;
  }

  #narrow({ x, y, z, w }: Vector4): void {
    const { area } = this;
    const left = Math.max(area.x, x);
    const bottom = Math.max(area.y, y);
    const width = Math.min(area.x + area.z, x + z) - left;
    const height = Math.min(area.y + area.w, y + w) - bottom;
    area.set(left, bottom, Math.max(width, 0), Math.max(height, 0));
  }

  #measure(renderer: WebGLRenderer): Layout {
    const layout = this.#layout;
    const target = renderer.getRenderTarget();
    const gl = renderer.getContext();
    layout.width = Math.floor(target?.width ?? gl.drawingBufferWidth);
    layout.height = Math.floor(target?.height ?? gl.drawingBufferHeight);
    if (target && !("isXRRenderTarget" in target)) {
      layout.color = target.texture;
      layout.depth = depthOf(target);
      return layout;
    }
    let probed = this.#probed.get(target ?? renderer);
    if (!probed) {
      probed = { color: gl.getParameter(gl.ALPHA_BITS) ? BYTES : NO_ALPHA, depth: probeDepth(renderer) };
      if (!gl.isContextLost()) this.#probed.set(target ?? renderer, probed);
    }
    layout.color = probed.color;
    layout.depth = probed.depth;
    return layout;
  }

  #copyFor(renderer: WebGLRenderer, layout: Layout): SceneCopy {
    const copies = this.#copies;
    for (let index = 0; index < copies.length; index++) if (copies[index].fits(layout)) return copies[index];
    // Those of a canvas or a target that has been resized.
    const { drawingBufferWidth: width, drawingBufferHeight: height } = renderer.getContext();
    for (let index = copies.length - 1; index >= 0; index--) {
      const { source } = copies[index];
      if (!copies[index].hasSize(source?.width ?? width, source?.height ?? height))
        copies.splice(index, 1)[0].dispose();
    }
    const copy = new SceneCopy(renderer, layout);
    copy.source = renderer.getRenderTarget();
    copy.render = this.#renders;
    copies.push(copy);
    return copy;
  }
}
