import type { Pipeline, Sampler } from "../drawing/appearance.js";
import { GL_FACTORS } from "../drawing/blending.js";
import { FrameUniforms } from "../drawing/frame-uniforms.js";
import type { DrawFrame } from "../drawing/frame.js";
import { SharedTextures } from "../drawing/shared-textures.js";
import { Program } from "./program.js";

/** The hidden canvas grows by this many pixels at a time, so that a drag of the window seldom reallocates it. */
const GROWTH = 64;

let current: Device | undefined;

/** The page's one device. A lost context is replaced, as a browser need never restore it. Throws if there is none to have. */
export function pageDevice(): Device {
  if (!current || current.gl.isContextLost()) current = new Device();
  return current;
}

/** A hidden canvas and its GL context, with the programs and textures that all the page's effects share. */
export class Device {
  readonly gl: WebGL2RenderingContext;
  readonly textures: SharedTextures<WebGLTexture>;
  readonly uniforms: FrameUniforms;
  readonly maxTextureSize: number;
  readonly #canvas = document.createElement("canvas");
  readonly #programs = new Map<string, Program>();
  readonly #size = { viewportWidth: 1, viewportHeight: 1, framebufferWidth: 1, framebufferHeight: 1 };
  /** The canvases that it draws for. */
  readonly #targets = new Set<HTMLCanvasElement>();

  constructor() {
    this.#canvas.width = this.#canvas.height = GROWTH;
    // Only meshes need multisampling, and on a dense screen they do without.
    const gl = this.#canvas.getContext("webgl2", { antialias: devicePixelRatio < 2 });
    if (!gl) throw new Error("WebGL 2 is off or missing in this browser.");
    this.gl = gl;
    this.maxTextureSize = gl.getParameter(gl.MAX_TEXTURE_SIZE) as number;
    this.uniforms = new FrameUniforms((gl.getParameter(gl.ALIASED_POINT_SIZE_RANGE) as number[])[1]);
    this.textures = new SharedTextures(
      (sampler) => this.#createTexture(sampler),
      (texture) => gl.deleteTexture(texture),
    );
    for (const capability of [gl.DEPTH_TEST, gl.SCISSOR_TEST]) gl.enable(capability);
    gl.disable(gl.DITHER);
    gl.depthFunc(gl.LEQUAL);
  }

  /** Clears the lower left corner of the hidden canvas, at the target's size or the largest that GL allows. */
  begin(target: HTMLCanvasElement, frame: DrawFrame): void {
    const { gl } = this;
    const size = this.#size;
    this.#targets.add(target);
    if (target.width > this.#canvas.width || target.height > this.#canvas.height) this.#fit();
    const width = (size.viewportWidth = Math.min(target.width, gl.drawingBufferWidth));
    const height = (size.viewportHeight = Math.min(target.height, gl.drawingBufferHeight));
    this.uniforms.update(frame, size);
    gl.viewport(0, 0, width, height);
    gl.scissor(0, 0, width, height);
    gl.frontFace(this.uniforms.isMirrored ? gl.CW : gl.CCW);
    gl.depthMask(true);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  }

  /** Sets a pipeline's state, and gives its program. */
  use(pipeline: Pipeline): Program {
    const { gl } = this;
    const { blending, cullsBack } = pipeline;
    gl.depthMask(!blending);
    if (cullsBack) gl.enable(gl.CULL_FACE);
    else gl.disable(gl.CULL_FACE);
    if (blending) {
      gl.enable(gl.BLEND);
      gl.blendFuncSeparate(
        gl[GL_FACTORS[blending.srcRGB]],
        gl[GL_FACTORS[blending.dstRGB]],
        gl[GL_FACTORS[blending.srcAlpha]],
        gl[GL_FACTORS[blending.dstAlpha]],
      );
    } else gl.disable(gl.BLEND);
    let program = this.#programs.get(pipeline.key);
    if (!program) this.#programs.set(pipeline.key, (program = new Program(gl, pipeline.variant)));
    return program;
  }

  /** Copies what was drawn since `begin`. */
  copyTo(context: CanvasRenderingContext2D): void {
    const { viewportWidth: width, viewportHeight: height } = this.#size;
    const top = this.gl.drawingBufferHeight - height;
    const { canvas } = context;
    context.drawImage(this.#canvas, 0, top, width, height, 0, 0, canvas.width, canvas.height);
  }

  /** Gives up the room that a target took. A browser may copy the whole hidden canvas for each of the others. */
  forget(target: HTMLCanvasElement): void {
    if (this.#targets.delete(target)) this.#fit();
  }

  #fit(): void {
    for (const side of ["width", "height"] as const) {
      const largest = Math.max(1, ...Array.from(this.#targets, (target) => target[side]));
      const length = GROWTH * Math.ceil(largest / GROWTH);
      if (this.#canvas[side] !== length) this.#canvas[side] = length;
    }
  }

  #createTexture({ pixels: { width, height, data }, filter }: Sampler): WebGLTexture {
    const { gl } = this;
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, data);
    for (const name of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER])
      gl.texParameteri(gl.TEXTURE_2D, name, filter === "linear" ? gl.LINEAR : gl.NEAREST);
    for (const name of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T])
      gl.texParameteri(gl.TEXTURE_2D, name, gl.CLAMP_TO_EDGE);
    return texture;
  }
}
