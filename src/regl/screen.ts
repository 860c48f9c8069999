import type { Buffer, DefaultContext, DrawCommand, Framebuffer2D, Regl } from "regl";
import { checkKeys, checkNumber, refuse } from "../world/arguments.js";
import type { FilterPass, FilterTarget, TargetOptions, Uniform } from "./filter.js";
import { Target } from "./target.js";

const VERTEX = `
attribute vec2 corner;
varying vec2 uv;
void main() {
  uv = 0.5 * corner + 0.5;
  gl_Position = vec4(corner, 0.0, 1.0);
}`;

/** `#line` makes an error's line number that of the pass's own text. */
const PRELUDE =
  "precision highp float; varying vec2 uv; uniform sampler2D source; uniform vec2 texel;\n#line 1\n";

// Browsers may composite a channel above alpha in undefined ways. The dither is under half a step, so that a
// flat colour stays exact.
const PRESENT = `
void main() {
  vec4 color = clamp(texture2D(source, uv), 0.0, 1.0);
  color.a = max(color.a, max(color.r, max(color.g, color.b)));
  float noise = fract(52.98 * fract(dot(gl_FragCoord.xy, vec2(0.06711, 0.00584))));
  gl_FragColor = color + (noise - 0.5) * 0.7 / 255.0;
}`;

export interface ScreenPass<Uniforms> extends FilterPass<Uniforms> {
  /** A null target is the canvas. */
  draw(source?: FilterTarget, target?: FilterTarget | null): void;
  destroy(): void;
}

interface ScopeProps {
  framebuffer: Framebuffer2D | null;
  colorMask: boolean[];
}

const ALL_CHANNELS = [true, true, true, true];

/** In a production bundle regl checks nothing, and would draw black. */
function checkShader(gl: WebGLRenderingContext, text: string): void {
  const shader = gl.createShader(gl.FRAGMENT_SHADER);
  if (!shader) return;
  gl.shaderSource(shader, text);
  gl.compileShader(shader);
  const isBad = !gl.getShaderParameter(shader, gl.COMPILE_STATUS) && !gl.isContextLost();
  const log = gl.getShaderInfoLog(shader);
  gl.deleteShader(shader);
  if (isBad) throw new Error(`createPass: the fragment shader does not compile.\n${log}`);
}

/** The render targets that a frame passes through before it reaches the canvas. They take no memory until they are used. */
export class Screen {
  readonly scene: Target;
  /** The latest image, while the filters work on it. */
  image: Target | null = null;
  readonly #regl: Regl;
  readonly #spares: Target[];
  readonly #scope: DrawCommand<DefaultContext, ScopeProps>;
  readonly #scopeProps: ScopeProps = { framebuffer: null, colorMask: ALL_CHANNELS };
  readonly #failures: unknown[] = [];
  #corners: { buffer: Buffer } | null = null;
  #present: ScreenPass<object> | null = null;
  #body: () => void = () => {};

  constructor(regl: Regl) {
    this.#regl = regl;
    this.scene = new Target(regl, 1, "own");
    this.#spares = [new Target(regl), new Target(regl)];
    this.#scope = regl({
      framebuffer: regl.prop<ScopeProps, "framebuffer">("framebuffer"),
      colorMask: regl.prop<ScopeProps, "colorMask">("colorMask"),
    });
  }

  /** Runs `body` with a target, or with null the canvas, as regl's framebuffer. */
  within(target: FilterTarget | null, body: () => void, colorMask = ALL_CHANNELS): void {
    this.#scopeProps.colorMask = colorMask;
    this.#scopeProps.framebuffer = target && target.framebuffer;
    this.#body = body;
    this.#scope(this.#scopeProps, this.#runBody);
    if (this.#failures.length > 0) throw this.#failures.pop();
  }

  createTarget(options: TargetOptions = {}): Target {
    checkKeys("createTarget", options, ["scale", "depth"]);
    const { scale = 1, depth } = options;
    checkNumber("createTarget: scale", scale, 2 ** -16, 2);
    if (depth !== undefined && depth !== "own" && depth !== "scene")
      refuse("createTarget: depth", '"own" or "scene"', depth);
    if (depth === "scene" && scale !== 1) refuse("createTarget: scale", "1 with the scene's depth", scale);
    return new Target(this.#regl, scale, depth === "scene" ? this.scene : depth);
  }

  createPass<Uniforms extends Record<string, Uniform>>(
    glsl: string,
    uniforms: Uniforms,
  ): ScreenPass<Uniforms> {
    if (typeof glsl !== "string") refuse("createPass", "the text of a fragment shader", glsl);
    checkShader(this.#regl._gl, PRELUDE + glsl);
    const texel = new Float32Array(2);
    let from: FilterTarget;
    const getters: Record<string, () => unknown> = { source: () => from.texture, texel: () => texel };
    for (const name in uniforms) {
      getters[name] = () => {
        const value = uniforms[name];
        return value instanceof Target ? value.texture : value;
      };
    }
    this.#corners ??= { buffer: this.#regl.buffer([-1, -1, 3, -1, -1, 3]) };
    const command = this.#regl({
      vert: VERTEX,
      frag: PRELUDE + glsl,
      uniforms: getters,
      // With a dynamic attribute, regl shares one program among all the commands that have its text.
      attributes: { corner: () => this.#corners },
      count: 3,
      depth: { enable: false },
      dither: false,
    }) as DrawCommand & { destroy(): void };
    const names = Object.keys(uniforms);

    return {
      uniforms,
      draw: (source = this.current(), target) => {
        const into = target === undefined ? this.#spares[this.current() === this.#spares[0] ? 1 : 0] : target;
        if (into === source) throw new Error("pass.draw: a pass cannot read the target that it draws into");
        // Made now if they are new, because making a texture in the middle of a draw unbinds another.
        void source.texture;
        for (let index = 0; index < names.length; index++) getters[names[index]]();
        from = source;
        texel[0] = 1 / source.width;
        texel[1] = 1 / source.height;
        this.within(into, command);
        if (target === undefined) this.image = into as Target;
      },
      destroy: () => command.destroy(),
    };
  }

  current(): Target {
    if (!this.image) throw new Error("A filter's picture and depth exist only in afterFrame.");
    return this.image;
  }

  present(): void {
    (this.#present ??= this.createPass(PRESENT, {})).draw(this.current(), null);
  }

  reserve(): void {
    this.#present ??= this.createPass(PRESENT, {});
    for (const target of [this.scene, ...this.#spares]) void target.framebuffer;
  }

  release(): void {
    this.scene.release();
    this.#spares[0].release();
    this.#spares[1].release();
  }

  destroy(): void {
    this.release();
    this.#present?.destroy();
    this.#corners?.buffer.destroy();
  }

  // An error that passed through regl's scope would leave its framebuffer bound permanently.
  readonly #runBody = (): void => {
    try {
      this.#body();
    } catch (error) {
      this.#failures.push(error);
    }
  };
}
