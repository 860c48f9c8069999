// A mesh collider's triangles, from which the kernel builds its hierarchy.
import type { ObstacleOf } from "../../format/generated/checked.js";
import { Triangles } from "../../kernel/triangles.js";
import { once } from "../ir/tables.js";

/** For 2D: each line in which a triangle meets z = 0 becomes a wall of two upright triangles, which both hold all of it. */
function sectionOf({ positions, indices }: Triangles): number[] {
  const walls: number[] = [];
  for (let first = 0; first < indices.length; first += 3) {
    const ends: number[][] = [];
    for (let corner = 0; corner < 3; corner++) {
      const [x, y, z] = positions.subarray(3 * indices[first + corner]);
      const [nextX, nextY, nextZ] = positions.subarray(3 * indices[first + ((corner + 1) % 3)]);
      if (z === 0) ends.push([x, y]);
      else if (z * nextZ < 0)
        ends.push([(x * nextZ - nextX * z) / (nextZ - z), (y * nextZ - nextY * z) / (nextZ - z)]);
    }
    for (let end = 0; end < (ends.length === 3 ? 3 : ends.length - 1); end++) {
      const [from, to] = [ends[end], ends[(end + 1) % ends.length]];
      const height = Math.abs(to[0] - from[0]) + Math.abs(to[1] - from[1]);
      walls.push(...from, -height, ...from, height, ...to, 0, ...to, -height, ...to, height, ...from, 0);
    }
  }
  return walls;
}

/** By its positions and then its indices, so that a world's collider keeps its hierarchy while its other keys change. */
const made = /* @__PURE__ */ once(() => once<object, (Triangles | undefined)[]>(() => []));

export function trianglesOf({ positions, indices }: ObstacleOf<"mesh">, dimensions: number): Triangles {
  const known = made(positions)(indices ?? positions);
  if (known[dimensions]) return known[dimensions];
  const given = new Triangles(positions, indices);
  return (known[dimensions] = dimensions === 2 ? new Triangles(sectionOf(given)) : given);
}
