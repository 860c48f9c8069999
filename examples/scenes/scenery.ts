import type { Effect } from "sparkdrift";

/** A level grid of dots that fades with its distance from the middle. */
export function dottedFloor(y: number, color: string): Effect {
  return {
    emit: { bursts: [{ count: 41 * 41 }] },
    life: "forever",
    size: 0.07,
    color,
    onSpawn: [
      "x = (mod(id, 41) - 20) / 2",
      "z = (floor((id + 0.5) / 41) - 20) / 2",
      `y = ${y}`,
      "a = 1 - smoothstep(1, 10, length(x, z))",
    ],
    render: { mode: "point", blend: "additive", order: -1 },
  };
}

/** A light that shows where an emitter is. */
export const lantern: Effect = {
  layers: [
    {
      space: "local",
      emit: { bursts: [{ count: 1 }] },
      life: "forever",
      size: 1.1,
      color: "#bfe4ff",
      sprite: { texture: "star" },
      render: { blend: "additive", brightness: 2.5, order: 1 },
    },
  ],
};
