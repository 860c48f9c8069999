import { literalKeys, multiplySamples, paramWeights, type Gradient } from "../../compiler/draw/channels.js";
import { paramsOffset } from "../../compiler/emitter-layout.js";
import type { CompiledLayer } from "../../compiler/layer.js";
import { trailRate } from "../../compiler/step/trail.js";
import type { Trail } from "../../format/generated/checked.js";
import { findParam } from "../../format/params.js";
import type { CheckedEffect } from "../../format/read.js";
import type { CurveKeys } from "../../format/values.js";
import type { Arena } from "../../kernel/arena.js";
import {
  Batch,
  Buffer,
  BYTES,
  MOST_RIBBON_STEPS,
  Strips,
  TRAIL_INTERVALS,
} from "../../kernel/generated/abi.js";
import type { Memory } from "../../kernel/memory.js";
import { installProgram, type Program } from "../../kernel/program.js";
import type { DrawBatch, DrawStyle, Writable } from "./batch.js";
import { writeBatch } from "./kernel-batch.js";

export const NO_ATTRIBUTES = {
  x: 0,
  y: 0,
  z: 0,
  age: 0,
  life: 1,
  size: 1,
  rotation: 0,
  frame: 0,
  r: 1,
  g: 1,
  b: 1,
  a: 1,
  ux: 0,
  uy: 0,
  uz: 0,
};

const KNOTS = TRAIL_INTERVALS + 1;

function asGradient(given: Trail["width" | "color"]): Gradient {
  return Array.isArray(given) ? given : [given];
}

/** `stride` numbers for each knot. The first four are a colour with these curves, times the trail's `alpha`. */
function colorKnots({ alpha }: Trail, stride: number, keysOf: (part: number) => CurveKeys): Float32Array {
  const knots = new Float32Array(KNOTS * stride).fill(1);
  for (let part = 0; part < 4; part++) multiplySamples(knots, part, stride, TRAIL_INTERVALS, keysOf(part));
  multiplySamples(knots, 3, stride, TRAIL_INTERVALS, literalKeys(asGradient(alpha), 0));
  return knots;
}

/** As the kernel's `Strips.curve` has them. */
function trailFactors(trail: Trail): Float32Array {
  const knots = colorKnots(trail, 8, (part) => literalKeys(asGradient(trail.color), part));
  multiplySamples(knots, 4, 8, TRAIL_INTERVALS, literalKeys(asGradient(trail.width), 0));
  return knots;
}

/** The batch of a layer's ribbons or of its trails. It writes the kernel's `Strips`. */
export class StripBatch {
  readonly address: number;
  /** The address of the kernel's `Batch`. */
  readonly entry: number;
  readonly #memory: Memory;
  /** The kernel's `Buffer` of them. */
  readonly #vertices: number;
  readonly #batch: Writable<DrawBatch>;
  /** Of the memory, when the view was made. */
  #floats: Float32Array | undefined;

  constructor(arena: Arena, pool: number, style: DrawStyle) {
    this.#memory = arena.memory;
    this.address = arena.allocate(BYTES.Strips);
    // A mitre reaches as far as the full width.
    this.entry = writeBatch(arena, pool, style, this.address, 1);
    this.#vertices = arena.allocate(BYTES.Buffer);
    arena.memory.setFlag(this.address + Strips.isSoft, style.softness > 0);
    this.#batch = {
      count: 0,
      visible: true,
      style,
      attributes: NO_ATTRIBUTES,
      vertices: null,
      sizeCurve: null,
      colorCurve: null,
    };
    this.#memory.setInt(this.address + Strips.vertices, this.#vertices);
  }

  asRibbon(isSmooth: boolean): this {
    const memory = this.#memory;
    const isBlade = this.#batch.style.axis === "blade";
    // A strip of two points has two copies, and a blade may be two strips.
    const vertices = (2 + 2 * (isSmooth ? MOST_RIBBON_STEPS : 1)) * (isBlade ? 2 : 1);
    memory.setInt(this.address + Strips.verticesEach, vertices);
    memory.setFlag(this.address + Strips.isBlade, isBlade);
    memory.setFlag(this.address + Strips.isSmooth, isSmooth);
    return this;
  }

  asTrail(arena: Arena, trail: Trail, effect: CheckedEffect, { history, layout, view }: CompiledLayer): this {
    const memory = this.#memory;
    const strips = this.address;
    const params = paramWeights(asGradient(trail.color));
    const table = arena.allocate(params.length * (KNOTS + 1) * 16);
    params.forEach(({ param, weights }, index) => {
      const entry = table + index * (KNOTS + 1) * 16;
      memory.setInt(
        entry,
        paramsOffset(effect) +
          4 * (findParam(effect.params, param.tree.is === "name" ? param.tree.name : "")?.index ?? 0),
      );
      memory.f32.set(
        colorKnots(trail, 4, () => weights),
        (entry + 16) >> 2,
      );
    });
    memory.setInt(strips + Strips.params, table);
    memory.setInt(strips + Strips.paramCount, params.length);
    // A trail has its segments' ends, one more as it slides, and two copies.
    memory.setInt(strips + Strips.verticesEach, 2 * (trail.segments + 5));
    const factors = trailFactors(trail);
    memory.setInt(strips + Strips.curve, arena.store(factors));
    memory.setFloat(this.entry + Batch.reach, Math.max(...factors.filter((_, index) => index % 8 === 4)));
    memory.setFloat(strips + Strips.duration, trail.duration);
    memory.setFloat(strips + Strips.rate, trailRate(trail));
    memory.setInt(strips + Strips.history, history);
    memory.setInt(strips + Strips.points, (layout.slots.length - history) / 3);
    memory.setInt(strips + Strips.look, installProgram(view.trailLook as Program, arena));
    memory.setInt(strips + Strips.drains, arena.allocate(BYTES.Chain));
    memory.setFlag(strips + Strips.isOpaque, this.#batch.style.blend === "opaque");
    return this;
  }

  get batch(): DrawBatch {
    const memory = this.#memory;
    const batch = this.#batch;
    const data = memory.int(this.#vertices + Buffer.data);
    const length = memory.int(this.#vertices + Buffer.capacity) >> 2;
    // An empty view has the same length and offset once the memory has grown, but is detached.
    if (
      this.#floats !== memory.f32 ||
      batch.vertices?.length !== length ||
      batch.vertices.byteOffset !== data
    )
      batch.vertices = memory.floats(data, length);
    this.#floats = memory.f32;
    batch.count = memory.int(this.entry + Batch.count);
    batch.visible = batch.count > 0;
    return batch;
  }
}
