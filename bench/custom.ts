// The scenes of custom behaviour, as effects of a given size.
import type { Behavior, Effect } from "sparkdrift";

export type CustomName = "snow" | "attractor" | "attractorExpression" | "flock" | "fluid";

export const FLOCK = { radius: 1, separation: 4, alignment: 0.2, cohesion: 0.1 };
export const FLUID = { radius: 0.3, viscosity: 0.3 };

/** The full size of a box that holds 4 birds in each unit of volume, or of a tank whose liquid is 2 deep. */
export function roomFor(scene: "flock" | "fluid", particles: number): { x: number; y: number; z: number } {
  const side = Math.cbrt(particles / 4);
  return scene === "flock" ? { x: side, y: side, z: side } : { x: particles / 180, y: 2, z: 0 };
}

const SOFTENED = "(pow(3 - x, 2) + pow(2 - y, 2) + z * z + 0.25)";
const PULL = `10 / (${SOFTENED} * sqrt(${SOFTENED}))`;

export function customEffect(scene: CustomName, particles: number, isOnOneSpot = false): Effect {
  const all = { emit: { bursts: [{ count: particles }] }, life: "forever" } as const;
  const render = { blend: "additive" } as const;
  const orbiting = { ...all, shape: { type: "sphere", radius: 4 }, speed: 1 } as const;
  switch (scene) {
    case "snow":
      return {
        dimensions: 2,
        emit: { rate: particles / 3 },
        life: 3,
        velocity: { y: -30 },
        acceleration: { y: -4 },
        attributes: { reach: [3, 25], turns: "8 * pi * random()" },
        onUpdate: ["x = birthX + mix(3, reach, t) * sin(turns * t)"],
        render,
      };
    case "attractor":
      return {
        ...orbiting,
        behaviors: [{ type: "attractor", position: { x: 3, y: 2 }, strength: 10, softening: 0.5 }],
      };
    case "attractorExpression":
      return {
        ...orbiting,
        behaviors: [
          { type: "gravity", x: `(3 - x) * (${PULL})`, y: `(2 - y) * (${PULL})`, z: `-z * (${PULL})` },
        ],
      };
    case "flock":
    case "fluid": {
      const size = roomFor(scene, particles);
      const isFluid = scene === "fluid";
      // A tank is open far above its liquid, and a container of size 0 holds everything on one spot.
      const walls = isOnOneSpot ? {} : isFluid ? { ...size, y: 20 } : size;
      const room: Behavior = {
        type: "collider",
        shape: { type: "box", position: { y: isFluid && !isOnOneSpot ? 9 : 0 }, size: walls },
        inside: true,
        bounce: isFluid ? 0 : 1,
      };
      return {
        ...all,
        dimensions: isFluid ? 2 : 3,
        shape: { type: "box", size },
        spread: 180,
        speed: isFluid ? 0 : 1,
        behaviors: isFluid
          ? [{ type: "gravity" }, { type: "fluid", ...FLUID }, room]
          : [{ type: "flock", ...FLOCK }, room],
      };
    }
  }
}
