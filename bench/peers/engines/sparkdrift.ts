import { createWorld, type DrawView, type Effect, type World } from "sparkdrift";
import fields from "../../scenes/fields.json";
import fountain from "../../scenes/fountain.json";
import storm from "../../scenes/storm.json";
import { createBusy } from "../busy.js";
import { createStorm, type Plan, type Simulation } from "../scenes.js";

/** An orthographic view, 2,000 wide, from which nothing is culled. */
const VIEW: DrawView = {
  view: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1],
  projection: [0.001, 0, 0, 0, 0, 0.001, 0, 0, 0, 0, -0.001, 0, 0, 0, 0, 1],
};

export async function create(plan: Plan): Promise<Simulation & { world: World }> {
  const world = await createWorld({ seed: 1 });
  const steady = { ...(plan.scene === "fields" ? fields : fountain), emit: { rate: plan.rate } };
  const effect = world.load((plan.scene === "storm" ? storm : steady) as Effect);
  const emitters = plan.poses.map((pose) => world.play(effect, pose));
  const direct = createBusy(plan, emitters, {
    move: (emitter, position) => emitter.moveTo(position),
    pause: (emitter) => emitter.pause(),
    onDeath: (emitter, listener) => emitter.on("death", listener),
  });
  const explode = createStorm(
    plan,
    1,
    () => null,
    (_, position) => world.play(effect, { position }),
  );
  return {
    world,
    update(dt) {
      direct(dt);
      explode(dt);
      world.update(dt);
    },
    heights: () =>
      world
        .batches(VIEW)
        .flatMap(({ count, visible, attributes: { y } }) =>
          visible ? Array.from({ length: count }, (_, index) => (typeof y === "number" ? y : y[index])) : [],
        ),
  };
}

type Upload = (column: Float32Array, count: number) => void;

function uploadToGl(gl: WebGL2RenderingContext, capacity: number): Upload {
  const buffer = gl.createBuffer();
  gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
  gl.bufferData(gl.ARRAY_BUFFER, capacity * Float32Array.BYTES_PER_ELEMENT, gl.STREAM_DRAW);
  return (column, count) => {
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    gl.bufferSubData(gl.ARRAY_BUFFER, 0, column, 0, count);
  };
}

/** One copy, as `bufferSubData` makes. Like the renderer, it keeps a view a little longer than the count. */
function copyToMemory(capacity: number): Upload {
  const target = new Float32Array(capacity);
  let source: Float32Array | undefined;
  let range: Float32Array = target;
  return (column, count) => {
    const slack = (count >> 5) + 16;
    if (column !== source || range.length < count || range.length > count + 2 * slack)
      range = (source = column).subarray(0, count + slack);
    target.set(range);
  };
}

export async function createUploading(plan: Plan): Promise<Simulation> {
  const { world, update, heights } = await create(plan);
  const gl = typeof document === "undefined" ? undefined : new OffscreenCanvas(1, 1).getContext("webgl2");
  if (gl === null) throw new Error("This browser has no WebGL 2.");
  const capacity = Math.ceil(1.2 * plan.particles) + 1000;
  const uploads: Upload[] = [];
  return {
    update(dt) {
      update(dt);
      const batches = world.batches(VIEW);
      let used = 0;
      for (let index = 0; index < batches.length; index++) {
        const { attributes, count } = batches[index];
        if (count === 0) continue;
        for (const name in attributes) {
          const column = attributes[name as keyof typeof attributes];
          if (typeof column === "number") continue;
          (uploads[used++] ??= gl ? uploadToGl(gl, capacity) : copyToMemory(capacity))(column, count);
        }
      }
      gl?.flush();
    },
    heights,
    rest() {
      const error = gl?.getError();
      if (error) throw new Error(`WebGL reports error ${error}.`);
    },
  };
}
