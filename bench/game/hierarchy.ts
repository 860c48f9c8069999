// The time until a mesh collider is ready, beside three-mesh-bvh with its default options.
import { createWorld, type WorldBehavior } from "sparkdrift";
import { BufferAttribute, BufferGeometry } from "three";
import { MeshBVH } from "three-mesh-bvh";
import { frame, millisecondsOf } from "./frames.js";
import { buildHall } from "./hall.js";

/** The milliseconds for the first hall in a process, and for the best of five more. Ours include the checks and a frame. */
export async function timeHierarchy(
  engine: "kernel" | "three-mesh-bvh",
): Promise<[first: number, warm: number]> {
  const world = await createWorld({ seed: 1 });
  world.play({ emit: { rate: 1000 } });
  frame(world);
  let collider: WorldBehavior | undefined;
  const [first, ...later] = Array.from({ length: 6 }, () => {
    const { positions, indices } = buildHall();
    if (engine === "kernel") {
      collider?.remove();
      return millisecondsOf(() => {
        collider = world.addBehavior({ type: "collider", shape: { type: "mesh", positions, indices } });
        frame(world);
      });
    }
    const geometry = new BufferGeometry().setAttribute("position", new BufferAttribute(positions, 3));
    geometry.setIndex(new BufferAttribute(indices, 1));
    return millisecondsOf(() => new MeshBVH(geometry));
  });
  world.dispose();
  return [first, Math.min(...later)];
}
