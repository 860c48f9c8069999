import type { BlendingFunction, Buffer, DefaultContext, DrawCommand, Regl, Texture2D } from "regl";
import type { BlendFactor, Blending } from "../drawing/blending.js";
import { FrameUniforms, type TargetSize } from "../drawing/frame-uniforms.js";
import { instanceVertexCount } from "../drawing/instance-vertices.js";
import type { Appearance, Pipeline } from "../drawing/appearance.js";
import { CORNERS, type VertexLayout } from "../shaders/geometry/geometry.js";
import { programOf } from "../shaders/program.js";
import { MAX_LIGHTS } from "../shaders/surface.js";
import { attributeName, pixelAttributes } from "../shaders/variant.js";
import type { DrawBatch } from "../world/draw/batch.js";
import type { ColumnBuffer } from "./column-buffer.js";
import type { DrawFrame } from "../drawing/frame.js";

/** What a command reads of a layer. */
export interface DrawProps {
  readonly batch: DrawBatch;
  readonly appearance: Appearance;
  /** For each of the appearance's `inputs.attributes`: its buffer, or null while it is a number. */
  readonly columns: readonly (ColumnBuffer | null)[];
  readonly textures: Record<string, Texture2D>;
  readonly vertices: Buffer | null;
  readonly pixelInputs: ColumnBuffer | null;
  /** Of the slice being drawn. */
  readonly first: number;
  readonly count: number;
}

export type Command = DrawCommand<DefaultContext, DrawProps>;

type Getter<Value = unknown> = (context: DefaultContext, props: DrawProps) => Value;

/** Disables the array of an input that is a number. The shader takes its value from a uniform. */
const DISABLED = { constant: 0 };

const VEC4_BYTES = 16;

function reglBlend(blending: Blending | null): object {
  if (!blending) return { enable: false };
  const spaced = (factor: BlendFactor): BlendingFunction =>
    factor.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`) as BlendingFunction;
  const func = Object.entries(blending).map(([name, factor]) => [name, spaced(factor)]);
  return { enable: true, equation: "add", func: Object.fromEntries(func) };
}

/** regl wants a number for a `float`. */
function uniformValue(value: Float32Array): Float32Array | number {
  return value.length === 1 ? value[0] : value;
}

/** Compiles a regl command for each pipeline, when it is first drawn. */
export class Commands {
  readonly #regl: Regl;
  readonly #corners: Buffer;
  readonly #compiled = new Map<string, Command>();
  readonly #shared: FrameUniforms;
  /** A scope that changes nothing, to learn the size of the host's target. */
  readonly #scope: DrawCommand;
  // regl's types leave out the framebuffer's size.
  readonly #measure = (context: DefaultContext): void =>
    this.#shared.update(this.#frame!, context as DefaultContext & TargetSize);
  #frame: DrawFrame<Texture2D> | null = null;

  constructor(regl: Regl) {
    this.#regl = regl;
    this.#corners = regl.buffer(CORNERS);
    this.#shared = new FrameUniforms(regl.limits.pointSizeDims[1]);
    this.#scope = regl({});
  }

  /** Sets the frame that the commands draw. */
  setFrame(frame: DrawFrame<Texture2D>): void {
    this.#frame = frame;
    this.#scope(this.#measure);
  }

  has({ key }: Pipeline): boolean {
    return this.#compiled.has(key);
  }

  get(pipeline: Pipeline, appearance: Appearance): Command {
    const command = this.#compiled.get(pipeline.key) ?? this.#compile(pipeline, appearance);
    this.#compiled.set(pipeline.key, command);
    return command;
  }

  destroy(): void {
    // regl's types leave out the method.
    for (const command of this.#compiled.values()) (command as Command & { destroy(): void }).destroy();
    this.#compiled.clear();
    this.#corners.destroy();
  }

  #compile({ variant, blending, cullsBack }: Pipeline, appearance: Appearance): Command {
    const { vertex, fragment, layout } = programOf(variant);
    const attributes = this.#vertexAttributes(layout);
    variant.attributes.forEach((input, index) => {
      const pointer = { buffer: this.#corners, divisor: Number(layout.instanced), offset: 0 };
      attributes[attributeName(input)] = (_, props) => {
        const column = props.columns[index];
        // WebGL has no first instance.
        if (layout.instanced) pointer.offset = props.first * Float32Array.BYTES_PER_ELEMENT;
        return column ? ((pointer.buffer = column.buffer), pointer) : DISABLED;
      };
    });
    pixelAttributes(variant.pixelCode).forEach((name, index, { length }) => {
      const pointer = {
        buffer: this.#corners,
        divisor: Number(layout.instanced),
        offset: 0,
        stride: length * VEC4_BYTES,
      };
      attributes[name] = (_, props) => {
        pointer.buffer = (props.pixelInputs as ColumnBuffer).buffer;
        pointer.offset = index * VEC4_BYTES + (layout.instanced ? props.first * pointer.stride : 0);
        return pointer;
      };
    });
    const particles: Getter<number> = (_, props) => props.count;
    const first: Getter<number> = (_, props) => props.first;
    const corners: Getter<number> = (_, props) => instanceVertexCount(props.batch);
    // State that is not set here comes from the host's scope: its framebuffer, viewport, scissor and stencil.
    return this.#regl<object, object, DrawProps>({
      vert: vertex,
      frag: fragment,
      uniforms: this.#uniforms(appearance),
      attributes,
      blend: reglBlend(blending),
      depth: { enable: true, func: "lequal", mask: !blending },
      cull: { enable: cullsBack, face: "back" },
      frontFace: () => (this.#shared.isMirrored ? "cw" : "ccw"),
      dither: false,
      elements: null,
      offset: layout.instanced ? 0 : first,
      primitive: layout.primitive,
      count: layout.instanced ? corners : particles,
      instances: layout.instanced ? particles : () => -1,
    });
  }

  /** With dynamic attributes, regl shares one program among all the commands that have its text. */
  #vertexAttributes({ stride, attributes }: VertexLayout): Record<string, Getter> {
    // A command with no attribute at all would get a program of its own.
    const getters: Record<string, Getter> = { corner: () => this.#corners };
    for (const { name, size, offset } of attributes) {
      const attribute = { buffer: this.#corners, size, offset, stride };
      getters[name] = (_, props) => ((attribute.buffer = props.vertices ?? this.#corners), attribute);
    }
    return getters;
  }

  #uniforms(appearance: Appearance): Record<string, Getter> {
    const uniforms: Record<string, Getter> = { sceneDepth: () => this.#frame?.depth };
    const { lightPositions, lightColors, ...shared } = this.#shared.values;
    for (const [name, value] of Object.entries(shared)) uniforms[name] = () => uniformValue(value);
    for (const [name, values] of Object.entries({ lightPositions, lightColors })) {
      const size = values.length / MAX_LIGHTS;
      for (let index = 0; index < MAX_LIGHTS; index++) {
        const light = values.subarray(index * size, (index + 1) * size);
        uniforms[`${name}[${index}]`] = () => light;
      }
    }
    for (const name in appearance.uniforms)
      uniforms[name] = (_, props) => uniformValue(props.appearance.uniforms[name]);
    for (const name in appearance.samplers) uniforms[name] = (_, props) => props.textures[name];
    return uniforms;
  }
}
