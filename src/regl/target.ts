import type { Framebuffer2D, Regl, Renderbuffer, Texture2D } from "regl";
import type { FilterTarget } from "./filter.js";

const HALF_FLOAT = ["OES_texture_half_float", "OES_texture_half_float_linear", "EXT_color_buffer_half_float"];
export const DEPTH_TEXTURE = "WEBGL_depth_texture";
export const TARGET_EXTENSIONS = [...HALF_FLOAT, DEPTH_TEXTURE];

export function hasHalfFloat(regl: Regl): boolean {
  return HALF_FLOAT.every((name) => regl.hasExtension(name));
}

/** A framebuffer that follows the size of the drawing buffer, and exists only from its first use to `release`. */
export class Target implements FilterTarget {
  /** The target that owns its depth buffer. */
  readonly depthOwner: Target | null;
  readonly #regl: Regl;
  readonly #scale: number;
  #texture: Texture2D | null = null;
  #depth: Texture2D | Renderbuffer | null = null;
  #framebuffer: Framebuffer2D | null = null;

  constructor(regl: Regl, scale = 1, depth: Target | "own" | null = null) {
    this.#regl = regl;
    this.#scale = scale;
    this.depthOwner = depth === "own" ? this : depth;
  }

  get width(): number {
    return Math.ceil(this.#regl._gl.drawingBufferWidth * this.#scale);
  }

  get height(): number {
    return Math.ceil(this.#regl._gl.drawingBufferHeight * this.#scale);
  }

  get texture(): Texture2D {
    return (this.#texture ??= this.#regl.texture({
      width: this.width,
      height: this.height,
      type: hasHalfFloat(this.#regl) ? "half float" : "uint8",
      min: "linear",
      mag: "linear",
    }));
  }

  get depth(): Texture2D | null {
    const owner = this.depthOwner;
    return owner && this.#regl.hasExtension(DEPTH_TEXTURE) ? (owner.#depthBuffer() as Texture2D) : null;
  }

  get framebuffer(): Framebuffer2D {
    if (this.#framebuffer) return this.#framebuffer;
    const { texture: color, depth, depthOwner } = this;
    // A plain depth renderbuffer has only 16 bits; one with a stencil has 24.
    const depthStencil = depthOwner ? (depthOwner.#depthBuffer() as Renderbuffer) : false;
    return (this.#framebuffer = this.#regl.framebuffer(depth ? { color, depth } : { color, depthStencil }));
  }

  release(): void {
    this.#framebuffer?.destroy();
    this.#texture?.destroy();
    this.#depth?.destroy();
    this.#framebuffer = this.#texture = this.#depth = null;
  }

  #depthBuffer(): Texture2D | Renderbuffer {
    const { width, height } = this;
    return (this.#depth ??= this.#regl.hasExtension(DEPTH_TEXTURE)
      ? this.#regl.texture({ width, height, format: "depth", type: "uint32" })
      : this.#regl.renderbuffer({ width, height, format: "depth stencil" }));
  }
}
