// A whole WGSL module for a variant, for a renderer that makes its own pipelines.
import type { VertexLayout } from "../geometry/geometry.js";
import type { Hooks } from "../hooks.js";
import { attributeName, pixelAttributes, type ShaderVariant } from "../variant.js";
import { emitWgsl, wgslName, wgslType } from "./emit.js";
import { typedProgramOf, type TypedProgram } from "./program.js";
import { sizeOf, type Shader, type Storage, type Variable } from "./tree.js";
import { UniformBlock } from "./uniform-block.js";
import { packVaryings } from "./varyings.js";

/** In group 0. Each texture is followed by its sampler. */
export const BINDINGS = { uniforms: 0, streams: 1, firstTexture: 2 };

/**
 * Its entry points are `vertex` and `fragment`. It takes matrices whose clip z runs from −1 to 1, as WebGL's does.
 * `gl_FragCoord` counts rows from the top, as WebGPU's textures do.
 */
export interface WgslModule {
  readonly code: string;
  /** If it is instanced, its attributes are in a vertex buffer, at the locations of their order. If not, they are a stream. */
  readonly layout: VertexLayout;
  readonly uniforms: UniformBlock;
  /** In the order of their bindings. */
  readonly textures: readonly string[];
}

const FLOAT = Float32Array.BYTES_PER_ELEMENT;

function select(shaders: readonly Shader[], wanted: Storage): Variable[] {
  const all = shaders.flatMap(({ variables }) => variables).filter(({ storage }) => storage === wanted);
  return [...new Map(all.map((variable) => [variable.name, variable])).values()];
}

/** The attributes that the uniform `columnStarts` locates: each column, and then the `vec4`s of a material's record. */
export interface Streams {
  readonly columns: readonly string[];
  readonly record: readonly string[];
}

/** Reads the buffer that drawing/stream-buffer.ts lays out. */
function fetch({ name, type }: Variable, layout: VertexLayout, { columns, record }: Streams): string {
  const start = (at: number): string => `u32(uniforms.columnStarts_[${at >> 2}][${at & 3}])`;
  const read = (from: string): string =>
    `${wgslType(type)}(${Array.from({ length: sizeOf(type) }, (_, at) => `streams[${from} + ${at}]`).join(", ")})`;
  const item = layout.instanced ? "instance" : "index";
  if (columns.includes(name)) return read(`${start(columns.indexOf(name))} + ${item}`);
  if (record.includes(name)) {
    return read(`${start(columns.length)} + 4 * (${item} * ${record.length} + ${record.indexOf(name)})`);
  }
  const attribute = layout.attributes.find((each) => each.name === name);
  if (!attribute)
    throw new SyntaxError(`GLSL: the attribute ${name} is neither a stream nor in the vertex layout.`);
  return layout.instanced
    ? `${name}_given`
    : read(`index * ${layout.stride / FLOAT} + ${attribute.offset / FLOAT}`);
}

function entryPoints({ vertex, fragment, layout }: TypedProgram, streams: Streams): string {
  const slots = packVaryings(fragment);
  const members = slots.map(
    ({ centroid }, at) =>
      `@location(${at}) ${centroid ? "@interpolate(perspective, centroid) " : ""}slot${at}: vec4f,`,
  );
  const given = (layout.instanced ? layout.attributes : []).map(
    ({ name, size }, at) => `@location(${at}) ${name}_given: ${size > 1 ? `vec${size}f` : "f32"},`,
  );
  const packed = slots.map(({ members: held }) => {
    const spare = 4 - held.map(({ components }) => components).join("").length;
    return `vec4f(${held.map(({ name }) => wgslName(name)).join(", ")}${", 0".repeat(spare)})`;
  });
  const unpacked = slots.flatMap(({ members: held }, at) =>
    held.map(({ name, components }) => `${wgslName(name)} = varyings.slot${at}.${components};`),
  );
  return `struct Varyings {
@builtin(position) position: vec4f,
${members.join("\n")}
}
var<private> gl_Position_: vec4f;
var<private> gl_FragColor_: vec4f;
var<private> gl_FragCoord_: vec4f;
var<private> gl_FrontFacing_: bool;

@vertex fn vertex(${given.join(" ")} @builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> Varyings {
${select([vertex], "attribute")
  .map((each) => `${wgslName(each.name)} = ${fetch(each, layout, streams)};`)
  .join("\n")}
vertex_main_();
gl_Position_.z = 0.5 * (gl_Position_.z + gl_Position_.w);
return Varyings(gl_Position_, ${packed.join(", ")});
}

@fragment fn fragment(varyings: Varyings, @builtin(front_facing) isFront: bool) -> @location(0) vec4f {
gl_FragCoord_ = varyings.position;
gl_FrontFacing_ = isFront;
${unpacked.join("\n")}
fragment_main_();
return gl_FragColor_;
}`;
}

function reference({ name, type, storage }: Variable): string {
  return (storage === "uniform" && type !== "sampler2D" ? "uniforms." : "") + wgslName(name);
}

export function linkWgsl(program: TypedProgram, streams: Streams): WgslModule {
  const { vertex, fragment, layout } = program;
  const both = [vertex, fragment];
  const declared = select(both, "uniform");
  const textures = declared.filter(({ type }) => type === "sampler2D").map(({ name }) => name);
  const uniforms = new UniformBlock([
    ...declared.filter(({ type }) => type !== "sampler2D"),
    { name: "columnStarts", type: "vec4", length: Math.ceil((streams.columns.length + 1) / 4) },
  ]);
  const samplers = textures.map((name, at) => {
    const binding = BINDINGS.firstTexture + 2 * at;
    return `@group(0) @binding(${binding}) var ${wgslName(name)}: texture_2d<f32>;
@group(0) @binding(${binding + 1}) var ${wgslName(name)}_sampler: sampler;`;
  });
  const passed = [...select(both, "attribute"), ...select(both, "varying")];
  // GLSL allows a derivative in a branch.
  const code = `diagnostic(off, derivative_uniformity);
struct Uniforms {\n${uniforms.wgsl}\n}
@group(0) @binding(${BINDINGS.uniforms}) var<uniform> uniforms: Uniforms;
@group(0) @binding(${BINDINGS.streams}) var<storage> streams: array<f32>;
${samplers.join("\n")}
${passed.map(({ name, type }) => `var<private> ${wgslName(name)}: ${wgslType(type)};`).join("\n")}
${emitWgsl(vertex, { prefix: "vertex_", reference })}
${emitWgsl(fragment, { prefix: "fragment_", reference })}
${entryPoints(program, streams)}`;
  return { code, layout, uniforms, textures };
}

export function wgslModuleOf(variant: ShaderVariant, hooks: Hooks = {}): WgslModule {
  return linkWgsl(typedProgramOf(variant, hooks), {
    columns: variant.attributes.map(attributeName),
    record: pixelAttributes(variant.pixelCode),
  });
}
