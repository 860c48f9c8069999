import type { Appearance } from "../drawing/appearance.js";
import { startLinking } from "../drawing/linking.js";
import type { VertexLayout } from "../shaders/geometry/geometry.js";
import { attributeName, pixelAttributes, type ShaderVariant } from "../shaders/variant.js";
import { toolkit } from "./toolkit.js";

type Uniforms = Readonly<Record<string, Float32Array>>;

interface Uniform {
  readonly name: string;
  readonly type: number;
  readonly location: WebGLUniformLocation | null;
}

/** The linked shaders of a pipeline. An attribute that the compiler has dropped is at location −1. */
export class Program {
  readonly layout: VertexLayout;
  /** For each of the layout's attributes, the variant's, and the material's. */
  readonly vertexLocations: number[];
  readonly columnLocations: number[];
  readonly pixelLocations: number[];
  readonly #gl: WebGL2RenderingContext;
  readonly #program: WebGLProgram;
  readonly #uniforms: Uniform[] = [];

  constructor(gl: WebGL2RenderingContext, variant: ShaderVariant) {
    const source = toolkit.programOf(variant);
    const program = (this.#program = startLinking(gl, source));
    if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost())
      console.error(`Sparkdrift: A layer's shaders did not link. ${gl.getProgramInfoLog(program)}`);
    const locate = (name: string): number => gl.getAttribLocation(program, name);
    this.#gl = gl;
    this.layout = source.layout;
    this.vertexLocations = source.layout.attributes.map(({ name }) => locate(name));
    this.columnLocations = variant.attributes.map(attributeName).map(locate);
    this.pixelLocations = pixelAttributes(variant.pixelCode).map(locate);
    for (let index = gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS) as number; index-- > 0;) {
      const { name = "", type = 0 } = gl.getActiveUniform(program, index) ?? {};
      const location = gl.getUniformLocation(program, name);
      this.#uniforms.push({ name: name.replace("[0]", ""), type, location });
    }
  }

  bind(shared: Uniforms, { uniforms }: Appearance, textures: Readonly<Record<string, WebGLTexture>>): void {
    const gl = this.#gl;
    gl.useProgram(this.#program);
    for (let index = 0, unit = 0; index < this.#uniforms.length; index++) {
      const { name, type, location } = this.#uniforms[index];
      const value = uniforms[name] ?? shared[name];
      if (type === gl.FLOAT) gl.uniform1fv(location, value);
      else if (type === gl.FLOAT_VEC2) gl.uniform2fv(location, value);
      else if (type === gl.FLOAT_VEC3) gl.uniform3fv(location, value);
      else if (type === gl.FLOAT_VEC4) gl.uniform4fv(location, value);
      else if (type === gl.FLOAT_MAT4) gl.uniformMatrix4fv(location, false, value);
      else {
        gl.activeTexture(gl.TEXTURE0 + unit);
        gl.bindTexture(gl.TEXTURE_2D, textures[name]);
        gl.uniform1i(location, unit++);
      }
    }
  }
}
