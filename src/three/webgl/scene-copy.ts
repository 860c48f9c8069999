// Textures with the size and formats of what a scene is drawn into, as `blitFramebuffer` needs them.
import {
  DepthFormat,
  DepthStencilFormat,
  DepthTexture,
  FloatType,
  HalfFloatType,
  NoColorSpace,
  RedFormat,
  RGBAFormat,
  UnsignedByteType,
  UnsignedInt248Type,
  UnsignedIntType,
  UnsignedShortType,
  type Texture,
  type Vector4,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";

const DEPTH_FORMATS = {
  depth16: { type: UnsignedShortType, format: DepthFormat },
  depth24: { type: UnsignedIntType, format: DepthFormat },
  depth32: { type: FloatType, format: DepthFormat },
  depth24Stencil: { type: UnsignedInt248Type, format: DepthStencilFormat },
  depth32Stencil: { type: FloatType, format: DepthStencilFormat },
} as const;

export type DepthName = keyof typeof DEPTH_FORMATS;

export type ColorFormat = Pick<Texture, "type" | "format" | "colorSpace" | "internalFormat">;

export const BYTES: ColorFormat = {
  type: UnsignedByteType,
  format: RGBAFormat,
  colorSpace: NoColorSpace,
  internalFormat: null,
};

export const HALF_FLOATS: ColorFormat = { ...BYTES, type: HalfFloatType };

export interface Layout {
  width: number;
  height: number;
  color: ColorFormat;
  /** Null if there is none that can be read. */
  depth: DepthName | null;
}

export function hasHalfFloats({ extensions }: WebGLRenderer): boolean {
  return extensions.has("EXT_color_buffer_float") || extensions.has("EXT_color_buffer_half_float");
}

export function boundFramebuffer(renderer: WebGLRenderer): WebGLFramebuffer | null {
  const gl = renderer.getContext();
  return gl.getParameter(gl.FRAMEBUFFER_BINDING) as WebGLFramebuffer | null;
}

/** Makes it if it is new, or was lost with the context. */
export function framebufferOf(renderer: WebGLRenderer, target: WebGLRenderTarget): WebGLFramebuffer {
  const properties = renderer.properties.get(target) as Record<string, WebGLFramebuffer | undefined>;
  const key = "__webglFramebuffer";
  if (!properties[key]) {
    const bound = boundFramebuffer(renderer);
    renderer.initRenderTarget(target);
    renderer.state.bindFramebuffer(renderer.getContext().FRAMEBUFFER, bound);
  }
  return properties[key] as WebGLFramebuffer;
}

/** Copies a rectangle of the framebuffer that is being drawn, and resolves its samples. three's own bindings stay true. */
export function blit(
  renderer: WebGLRenderer,
  into: WebGLRenderTarget,
  { x, y, z, w }: Vector4,
  mask: number,
): void {
  const gl = renderer.getContext() as WebGL2RenderingContext;
  const framebuffer = framebufferOf(renderer, into);
  const read = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null;
  const drawn = boundFramebuffer(renderer);
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, drawn);
  gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, framebuffer);
  gl.blitFramebuffer(x, y, x + z, y + w, x, y, x + z, y + w, mask, gl.NEAREST);
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, read);
  gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, drawn);
}

export function depthTarget(width: number, height: number, name: DepthName): WebGLRenderTarget {
  const depthTexture = Object.assign(new DepthTexture(width, height), DEPTH_FORMATS[name]);
  const stencilBuffer = depthTexture.format === DepthStencilFormat;
  // three has no target without a colour, so it gets the smallest.
  return new WebGLRenderTarget(width, height, { format: RedFormat, depthTexture, stencilBuffer });
}

/** Its targets take no memory until they are used. */
export class SceneCopy {
  readonly depth: WebGLRenderTarget | null;
  readonly color: WebGLRenderTarget;
  /** The sum of the distortion technique. */
  readonly shifts: WebGLRenderTarget;
  /** What it was last a copy of. Null is the canvas. */
  source: WebGLRenderTarget | null = null;
  /** The render and the camera that it was last used for. */
  render = -1;
  cameraId = -1;
  hasDepth = false;
  hasShifts = false;
  readonly #layout: Layout;

  constructor(renderer: WebGLRenderer, { width, height, color: given, depth }: Layout) {
    const color = {
      type: given.type,
      format: given.format,
      colorSpace: given.colorSpace,
      internalFormat: given.internalFormat,
    };
    const type = hasHalfFloats(renderer) ? HalfFloatType : UnsignedByteType;
    this.#layout = { width, height, color, depth };
    this.depth = depth && depthTarget(width, height, depth);
    this.color = new WebGLRenderTarget(width, height, { depthBuffer: false });
    Object.assign(this.color.texture, color);
    this.shifts = new WebGLRenderTarget(width, height, { depthBuffer: false, type });
  }

  hasSize(width: number, height: number): boolean {
    return this.#layout.width === Math.floor(width) && this.#layout.height === Math.floor(height);
  }

  fits({ width, height, color, depth }: Layout): boolean {
    const own = this.#layout.color;
    return (
      this.hasSize(width, height) &&
      this.#layout.depth === depth &&
      own.type === color.type &&
      own.format === color.format &&
      own.internalFormat === color.internalFormat &&
      // It decides the format only of bytes.
      (own.type !== UnsignedByteType || own.colorSpace === color.colorSpace)
    );
  }

  dispose(): void {
    this.depth?.depthTexture?.dispose();
    this.depth?.dispose();
    this.color.dispose();
    this.shifts.dispose();
  }
}
