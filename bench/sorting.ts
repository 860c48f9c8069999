// Sorting a cloud by depth, from a camera that goes round it. The particles stand still.
import { createWorld } from "sparkdrift";
import type { Simulation } from "./measure.js";

/** The kernel also puts four columns in the sorted order. JavaScript only sorts the indices. */
export async function createSorting(inKernel: boolean, count: number): Promise<Simulation> {
  const world = await createWorld({ seed: 1 });
  const emitter = world.play({ shape: { type: "sphere" }, size: [1, 2], render: { sort: true } });
  emitter.burst(count);
  const { x, z } = emitter.read();
  const [depths, order] = [new Float32Array(count), new Uint32Array(count)];
  const identity = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
  const camera = { view: Float32Array.from(identity), projection: identity };
  let angle = 0;
  return {
    count,
    update(dt) {
      angle += dt;
      const [sine, cosine] = [Math.sin(angle), Math.cos(angle)];
      camera.view.set([cosine, 0, sine, 0, 0, 1, 0, 0, -sine, 0, cosine]);
      if (inKernel) return void world.batches(camera);
      for (let index = 0; index < count; index++) {
        depths[index] = sine * x[index] + cosine * z[index];
        order[index] = index;
      }
      order.sort((a, b) => depths[a] - depths[b]);
    },
  };
}
