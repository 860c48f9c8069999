import type { Buffer, DefaultContext, DrawCommand, Regl, Texture2D } from "regl";
import { BLENDS } from "../shaders/blends.js";
import type { PackedCurve } from "../shaders/curve.js";
import { fragmentShader } from "../shaders/fragment.js";
import type { PackedSheet } from "../shaders/sheet.js";
import { inputName, INPUTS, type Input, type Variant } from "../shaders/variant.js";
import { CORNERS, vertexShader } from "../shaders/vertex.js";
import type { DrawBatch } from "../world/batch.js";
import type { ColumnBuffer } from "./column-buffer.js";

export interface Uploaded<Packed> {
  readonly packed: Packed;
  readonly texture: Texture2D;
}

/** What a command reads of a layer. It asks only for the parts that its variant has. */
export interface DrawProps {
  readonly batch: DrawBatch;
  readonly buffers: Partial<Record<Input, ColumnBuffer>>;
  readonly sizeCurve: Uploaded<PackedCurve> | null;
  readonly colorCurve: Uploaded<PackedCurve> | null;
  readonly sheet: Uploaded<PackedSheet> | null;
}

export type Command = DrawCommand<DefaultContext, DrawProps>;

type Getter<Value = unknown> = (context: DefaultContext, props: DrawProps) => Value;

/** Compiles a regl command for each shader variant, when it is first drawn. */
export class Commands {
  readonly view = new Float32Array(16);
  readonly projection = new Float32Array(16);
  readonly #viewport = new Float32Array(2);
  readonly #regl: Regl;
  readonly #corners: { buffer: Buffer };
  readonly #compiled = new Map<string, Command>();

  constructor(regl: Regl) {
    this.#regl = regl;
    this.#corners = { buffer: regl.buffer(CORNERS) };
  }

  get(variant: Variant): Command {
    const key = JSON.stringify(variant);
    const command = this.#compiled.get(key) ?? this.#compile(variant);
    this.#compiled.set(key, command);
    return command;
  }

  destroy(): void {
    // regl's types leave out the method.
    for (const command of this.#compiled.values()) (command as Command & { destroy(): void }).destroy();
    this.#compiled.clear();
    this.#corners.buffer.destroy();
  }

  #compile(variant: Variant): Command {
    const uniforms: Record<string, Getter> = {
      view: () => this.view,
      projection: () => this.projection,
      viewport: (context) => {
        this.#viewport[0] = context.viewportWidth;
        this.#viewport[1] = context.viewportHeight;
        return this.#viewport;
      },
      maxPointSize: () => this.#regl.limits.pointSizeDims[1],
      sizeCurve: (_, props) => props.sizeCurve?.texture,
      sizeCurveScale: (_, props) => props.sizeCurve?.packed.scale,
      colorCurve: (_, props) => props.colorCurve?.texture,
      colorCurveScale: (_, props) => props.colorCurve?.packed.scale,
      sheet: (_, props) => props.sheet?.texture,
      sheetCell: (_, props) => props.sheet?.packed.cell,
      sheetGrid: (_, props) => props.sheet?.packed.grid,
    };
    // With a dynamic attribute, regl shares one program among all the commands that have its text.
    const attributes: Record<string, Getter> = { corner: () => this.#corners };
    for (const input of INPUTS) {
      if (variant.columns.includes(input)) {
        attributes[inputName(input)] = (_, props) => props.buffers[input];
      } else {
        uniforms[inputName(input)] = (_, props) => {
          const value = props.batch.attributes[input];
          return typeof value === "number" ? value : 0;
        };
      }
    }

    const particles: Getter<number> = (_, props) => props.batch.count;
    const { factors } = BLENDS[variant.blend];
    // Whatever is left unsaid comes from the host's scope: its framebuffer, viewport, scissor and stencil.
    return this.#regl<object, object, DrawProps>({
      vert: vertexShader(variant),
      frag: fragmentShader(variant),
      uniforms,
      attributes,
      blend: factors ? { enable: true, equation: "add", func: factors } : { enable: false },
      depth: { enable: true, func: "lequal", mask: !factors },
      cull: { enable: false },
      dither: false,
      elements: null,
      offset: 0,
      ...(variant.mode === "point"
        ? { primitive: "points", count: particles, instances: () => -1 }
        : { primitive: "triangle strip", count: CORNERS.length / 2, instances: particles }),
    });
  }
}
