// A variant's shaders as two nodes of a node material.
import { attribute, code, texture, vec2 } from "three/tsl";
import {
  DataTexture,
  LinearFilter,
  Node,
  type NodeBuilder,
  type NodeFrame,
  type Texture,
  type TextureNode,
} from "three/webgpu";
import { attributeName, pixelAttributes, type ShaderVariant } from "../../shaders/variant.js";
import type { TypedProgram } from "../../shaders/wgsl/program.js";
import { sizeOf, type Shader, type Variable } from "../../shaders/wgsl/tree.js";
import { packVaryings, type VaryingSlot } from "../../shaders/wgsl/varyings.js";
import { GLSL, WGSL, type Dialect } from "./dialects.js";
import { ROW_BITS, StreamTexture } from "./stream-texture.js";
import { NodeUniforms } from "./uniforms.js";

const FLOAT = Float32Array.BYTES_PER_ELEMENT;
const PREFIX = "particle_";

/** What three's declarations leave out. */
interface Builder {
  getVaryingFromNode(
    node: Node,
    name: string,
    type: string,
    interpolation: string | null,
    sampling: string | null,
  ): { needsInterpolation: boolean };
  getPropertyName(varying: unknown): string;
  addLineFlowCode(line: string): void;
  format(snippet: string, from: string, to: string): string;
  getVertexIndex(): string;
  getInstanceIndex(): string;
  getFragCoord(): string;
}

export interface ProgramHost {
  /** Nodes for the uniforms that vary by pixel or by build, by name. */
  readonly inputs?: Record<string, (builder: NodeBuilder) => Node>;
  /** Sets uniforms and textures, just before each draw call. */
  update(frame: NodeFrame, program: NodeProgram): void;
}

/** In either language. */
export function globalName(name: string): string {
  return `${PREFIX}${name}_`;
}

/** Runs one shader, and gives its `gl_Position` or `gl_FragColor`. */
class StageNode extends Node {
  readonly #run: (builder: NodeBuilder) => string;

  constructor(run: (builder: NodeBuilder) => string) {
    super("vec4");
    this.#run = run;
  }

  override generate(builder: NodeBuilder, output?: string | null): string {
    return (builder as unknown as Builder).format(this.#run(builder), "vec4", output ?? "vec4");
  }
}

export class NodeProgram {
  readonly vertex: Node<"vec4">;
  readonly fragment: Node<"vec4">;
  readonly variant: ShaderVariant;
  readonly uniforms: NodeUniforms;
  readonly #program: TypedProgram;
  readonly #host: ProgramHost;
  /** They stand in until the first draw call, with the types and samplers of those that follow. */
  readonly #blanks = [
    new StreamTexture(FLOAT),
    Object.assign(new DataTexture(new Uint8Array(4)), { minFilter: LinearFilter, needsUpdate: true }),
  ];
  readonly #streams = textureNode(this.#blanks[0]);
  readonly #samplers: { name: string; node: TextureNode }[];
  readonly #slots: (VaryingSlot & { key: Node })[];

  constructor(program: TypedProgram, variant: ShaderVariant, host: ProgramHost) {
    const declared = [...program.vertex.variables, ...program.fragment.variables].filter(
      ({ name, storage }) => storage === "uniform" && !host.inputs?.[name],
    );
    const uniforms = [...new Map(declared.map((each) => [each.name, each])).values()];
    this.#program = program;
    this.variant = variant;
    this.#host = host;
    this.uniforms = new NodeUniforms([
      ...uniforms.filter(({ type }) => type !== "sampler2D"),
      { name: "columnStarts", type: "mat4" },
      { name: "firstItem", type: "float" },
    ]);
    this.#samplers = uniforms
      .filter(({ type }) => type === "sampler2D")
      .map(({ name }) => ({ name, node: textureNode(this.#blanks[1]) }));
    this.#slots = packVaryings(program.fragment).map((slot) => ({ ...slot, key: new Node() }));
    const vertex = new StageNode((builder) => this.#run(builder, program.vertex, "gl_Position"));
    this.vertex = vertex.onObjectUpdate((frame) => host.update(frame, this)) as Node as Node<"vec4">;
    this.fragment = new StageNode((builder) =>
      this.#run(builder, program.fragment, "gl_FragColor"),
    ) as Node as Node<"vec4">;
  }

  setTextures(streams: Texture | null, textures: Record<string, Texture> | null): void {
    const samplers = this.#samplers;
    this.#streams.value = streams ?? this.#blanks[0];
    for (let index = 0; index < samplers.length; index++)
      samplers[index].node.value = textures?.[samplers[index].name] ?? this.#blanks[1];
  }

  dispose(): void {
    for (const blank of this.#blanks) blank.dispose();
  }

  /** Declares a shader, and adds the lines that fill its inputs, call it, and pass on its varyings. */
  #run(builder: NodeBuilder, shader: Shader, result: string): string {
    const flow = builder as unknown as Builder;
    const dialect = "isWebGPUBackend" in builder.renderer.backend ? WGSL : GLSL;
    const isVertex = shader === this.#program.vertex;
    const { inputs = {} } = this.#host;
    const isGlobal = ({ name, storage }: Variable): boolean =>
      storage !== "global" && (storage !== "uniform" || name in inputs);
    const globals = shader.variables.filter(isGlobal);
    const reference = (variable: Variable): string => {
      if (isGlobal(variable)) return globalName(variable.name);
      const sampler = this.#samplers.find(({ name }) => name === variable.name);
      return sampler
        ? String(sampler.node.build(builder, "property"))
        : this.uniforms.reference(builder, dialect, variable.name);
    };
    const head = globals.map(({ name, type }) => dialect.global(globalName(name), type));
    if (isVertex) {
      const streams = String(this.#streams.build(builder, "property"));
      head.push(
        dialect.reader(
          `${PREFIX}read`,
          dialect.load(streams, `at & ${(1 << ROW_BITS) - 1}`, `at >> ${ROW_BITS}`),
        ),
      );
    }
    code([...head, dialect.emit(shader, { prefix: PREFIX, reference })].join("\n")).build(builder, "void");

    const set = (name: string, value: unknown): void =>
      flow.addLineFlowCode(`${globalName(name)} = ${String(value)}`);
    for (const variable of globals) {
      const { name, type, storage } = variable;
      if (storage === "attribute") set(name, this.#fetch(builder, dialect, variable));
      else if (storage === "uniform") set(name, inputs[name](builder).build(builder, type));
      else if (name === "gl_FragCoord") set(name, flow.getFragCoord().replace(/\.xy$/, ""));
    }
    const slots = this.#slots.map(({ key, centroid, members }, at) => {
      const varying = flow.getVaryingFromNode(
        key,
        `${PREFIX}slot${at}`,
        "vec4",
        centroid ? "perspective" : null,
        centroid ? "centroid" : null,
      );
      varying.needsInterpolation = true;
      return { slot: flow.getPropertyName(varying), members };
    });
    for (const { slot, members } of isVertex ? [] : slots)
      for (const { name, components } of members) set(name, `${slot}.${components}`);
    flow.addLineFlowCode(`${PREFIX}main_()`);
    for (const { slot, members } of isVertex ? slots : []) {
      const spare = 4 - members.map(({ components }) => components).join("").length;
      const parts = members.map(({ name }) => globalName(name)).join(", ");
      flow.addLineFlowCode(`${slot} = ${dialect.type("vec4")}(${parts}${", 0.0".repeat(spare)})`);
    }
    return globalName(result);
  }

  /** Reads the floats that drawing/stream-buffer.ts lays out, or else an attribute of the instance. */
  #fetch(builder: NodeBuilder, dialect: Dialect, { name, type }: Variable): string {
    const flow = builder as unknown as Builder;
    const { layout } = this.#program;
    const own = layout.attributes.find((each) => each.name === name);
    if (own && layout.instanced) return String(attribute(name, type).build(builder, type));
    const int = (value: string): string => `${dialect.type("int")}(${value})`;
    const uniform = (which: string): string => this.uniforms.reference(builder, dialect, which);
    const start = (at: number): string => int(`${uniform("columnStarts")}[${at >> 2}][${at & 3}]`);
    const index = int(layout.instanced ? flow.getInstanceIndex() : flow.getVertexIndex());
    const item = `(${int(uniform("firstItem"))} + ${layout.instanced ? index : `${index} / 3 + ${index} % 3`})`;
    const columns = this.variant.attributes.map(attributeName);
    const record = pixelAttributes(this.variant.pixelCode);
    let from: string;
    if (own) from = `${item} * ${layout.stride / FLOAT} + ${own.offset / FLOAT}`;
    else if (columns.includes(name)) from = `${start(columns.indexOf(name))} + ${item}`;
    else if (record.includes(name))
      from = `${start(columns.length)} + 4 * (${item} * ${record.length} + ${record.indexOf(name)})`;
    else throw new SyntaxError(`GLSL: the attribute ${name} is neither a stream nor in the vertex layout.`);
    const parts = Array.from({ length: sizeOf(type) }, (_, at) => `${PREFIX}read(${from} + ${at})`);
    return `${dialect.type(type)}(${parts.join(", ")})`;
  }
}

/** With a binding of its own, whichever texture it holds. */
export function textureNode(value: Texture, uv: Node<"vec2"> = vec2(0)): TextureNode {
  return Object.assign(texture(value, uv), { mergeable: false });
}
