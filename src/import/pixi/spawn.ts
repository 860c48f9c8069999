import type { Layer, Shape, Vector } from "../../format/generated/public.js";
import { between, formula, tidy, vector } from "../writing.js";
import type { Pair, Spawn } from "./settings.js";

export interface Spawning {
  layer: Layer;
  /** An attribute that adds to the heading. */
  heading?: string;
}

/** Half the width, in pixels, of the strips that stand for lines. */
const HAIR = 0.005;

/** A path is one unbroken line, so several become a mesh of thin strips, whose areas go by their lengths. */
function alongChains(chains: Pair[][], position: Vector | undefined): Shape {
  const lines = chains.filter((chain) => chain.length > 1);
  if (lines.length === 0) return { position };
  if (lines.length === 1) return { type: "path", points: lines[0].map(([x, y]) => ({ x, y: -y })), position };
  const positions = lines.flatMap((line) =>
    line.slice(1).flatMap(([x, y], index) => {
      const [fromX, fromY] = line[index];
      const length = Math.hypot(x - fromX, y - fromY) || 1;
      const [sideX, sideY] = [(HAIR * (y - fromY)) / length, (HAIR * (fromX - x)) / length];
      return [-1, 1].flatMap((side) => [
        [fromX + side * sideX, -(fromY + side * sideY), 0],
        [x + side * sideX, -(y + side * sideY), 0],
      ]);
    }),
  );
  const indices = Array.from({ length: positions.length / 4 }, (_, strip) =>
    [0, 1, 2, 2, 1, 3].map((corner) => strip * 4 + corner),
  );
  return { type: "mesh", positions: positions.flat().map(tidy), indices: indices.flat(), position };
}

/** At some distance from a centre, in the direction of the attribute `around`. */
function outward([x, y]: Pair, distance: number | string): Shape {
  if (distance === 0) return { position: vector(x, -y) };
  const part = (centre: number, wave: string): string =>
    formula`${distance} * ${wave}(radians(around))${centre ? formula` + ${centre}` : ""}`.replace(
      "+ -",
      "- ",
    );
  return { position: { x: part(x, "cos"), y: part(-y, "sin") } };
}

/** `pos` is the emitter's offset from its owner. */
export function spawnOf(spawn: Spawn | undefined, [x, y]: Pair, perWave: number): Spawning {
  const position = vector(x, -y);
  switch (spawn?.type) {
    case undefined:
      return { layer: { shape: position && { position } } };
    case "chains":
      return { layer: { shape: alongChains(spawn.chains, position) } };
    case "rect": {
      const { corner, size } = spawn;
      const centre = vector(x + corner[0] + size[0] / 2, -(y + corner[1] + size[1] / 2));
      return {
        layer: {
          shape: { type: "box", size: { x: Math.abs(size[0]), y: Math.abs(size[1]) }, position: centre },
        },
      };
    }
    case "burst": {
      const { start, spacing, distance } = spawn;
      const around = spacing ? formula`${-start} - ${spacing} * mod(id, ${perWave})` : [0, 360];
      return { layer: { attributes: { around }, shape: outward([x, y], distance) }, heading: "around" };
    }
    case "torus": {
      // Pixi draws the distance evenly, not the area, so the middle is denser.
      const radius = between(...spawn.radius);
      const centre: Pair = [x + spawn.centre[0], y + spawn.centre[1]];
      if (!spawn.turnsHeading && Math.min(...spawn.radius) >= 0)
        return {
          layer: {
            shape: { type: "circle", radius, surface: true, position: vector(centre[0], -centre[1]) },
          },
        };
      const layer = {
        attributes: { around: [0, 360], distance: radius },
        shape: outward(centre, "distance"),
      };
      return { layer, heading: spawn.turnsHeading ? "around" : undefined };
    }
  }
}
