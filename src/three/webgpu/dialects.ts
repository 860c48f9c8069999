// The shading languages of a `WebGPURenderer`'s two back ends.
import { emitGlsl } from "../../shaders/wgsl/emit-glsl.js";
import { emitWgsl, wgslType, type Bindings } from "../../shaders/wgsl/emit.js";
import type { Shader, Type } from "../../shaders/wgsl/tree.js";

export interface Dialect {
  emit(shader: Shader, bindings: Bindings): string;
  type(type: Type): string;
  /** Declares a variable that is private to one run of the shader. */
  global(name: string, type: Type): string;
  /** Declares `float name(int at)`. */
  reader(name: string, result: string): string;
  /** The red of a texel. */
  load(texture: string, x: string, y: string): string;
}

export const WGSL: Dialect = {
  emit: emitWgsl,
  type: wgslType,
  global: (name, type) => `var<private> ${name}: ${wgslType(type)};`,
  reader: (name, result) => `fn ${name}(at: i32) -> f32 { return ${result}; }`,
  load: (texture, x, y) => `textureLoad(${texture}, vec2i(${x}, ${y}), 0).x`,
};

export const GLSL: Dialect = {
  emit: emitGlsl,
  type: (type) => type,
  global: (name, type) => `${type} ${name};`,
  reader: (name, result) => `float ${name}(int at) { return ${result}; }`,
  load: (texture, x, y) => `texelFetch(${texture}, ivec2(${x}, ${y}), 0).x`,
};
