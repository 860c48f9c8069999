import { trailRate } from "../../compiler/trail.js";
import type { Trail } from "../../format/generated/checked.js";
import { curveKeys, parseColor, sampleCurve } from "../../format/values.js";
import { BYTES, Strips, TRAIL_INTERVALS, VERTEX_FLOATS } from "../../kernel/generated/abi.js";
import type { Arena } from "../../kernel/heap.js";
import type { Kernel } from "../../kernel/kernel.js";
import type { DrawBatch, DrawStyle, Writable } from "./batch.js";

const NO_ATTRIBUTES = {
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

/** As the kernel's `Strips.curve` has them. */
function trailFactors({ width, color, alpha }: Trail): Float32Array {
  const keysOf = (look: Trail["width" | "color"], part = 0): ReturnType<typeof curveKeys> =>
    curveKeys<number | string>(Array.isArray(look) ? look : [look], (literal) =>
      typeof literal === "string" ? parseColor(literal)[part] : literal,
    );
  const curves = [...[0, 1, 2, 3].map((part) => keysOf(color, part)), keysOf(width), keysOf(alpha)];
  const table = new Float32Array((TRAIL_INTERVALS + 1) * 8);
  for (let knot = 0; knot <= TRAIL_INTERVALS; knot++) {
    const [r, g, b, colorAlpha, factor, a] = curves.map((keys) => sampleCurve(keys, knot / TRAIL_INTERVALS));
    table.set([r, g, b, colorAlpha * a, factor], knot * 8);
  }
  return table;
}

/** The batch of a layer's ribbons or of its trails, and the memory of its vertices. */
export class StripBatch {
  readonly address: number;
  readonly #kernel: Kernel;
  readonly #batch: Writable<DrawBatch>;
  readonly #verticesEach: number;

  constructor(kernel: Kernel, arena: Arena, style: DrawStyle, trail?: Trail) {
    const { memory } = kernel;
    this.#kernel = kernel;
    this.address = arena.allocate(BYTES.Strips);
    this.#batch = {
      count: 0,
      visible: true,
      style,
      attributes: NO_ATTRIBUTES,
      vertices: null,
      sizeCurve: null,
      colorCurve: null,
    };
    // A trail has its segments' ends, one more as it slides, and two copies. A ribbon of two points has two copies.
    this.#verticesEach = 2 * (trail ? trail.segments + 5 : 2);
    if (!trail) return;
    memory.setInt(this.address + Strips.curve, arena.store(trailFactors(trail)));
    memory.setFloat(this.address + Strips.duration, trail.duration);
    memory.setFloat(this.address + Strips.rate, trailRate(trail));
    memory.setFlag(this.address + Strips.inheritsColor, trail.inheritColor);
  }

  /** Without the memory for this many particles, nothing is drawn. */
  reserve(particles: number): void {
    const { heap, memory } = this.#kernel;
    const needed = particles * this.#verticesEach + 8;
    memory.setInt(this.address + Strips.count, 0);
    if (needed <= memory.int(this.address + Strips.capacity)) return;
    const capacity = Math.ceil(needed * 1.25);
    const fits = heap.enlarge(this.address + Strips.vertices, capacity * VERTEX_FLOATS * 4);
    memory.setInt(this.address + Strips.capacity, fits ? capacity : 0);
    this.#batch.vertices = null;
  }

  get batch(): DrawBatch {
    const { memory } = this.#kernel;
    const batch = this.#batch;
    if (batch.vertices?.buffer !== memory.f32.buffer) {
      const capacity = memory.int(this.address + Strips.capacity);
      batch.vertices = memory.floats(memory.int(this.address + Strips.vertices), capacity * VERTEX_FLOATS);
    }
    batch.count = memory.int(this.address + Strips.count);
    batch.visible = memory.flag(this.address + Strips.isVisible);
    return batch;
  }

  free(): void {
    this.#kernel.heap.free(this.#kernel.memory.int(this.address + Strips.vertices));
  }
}
