import { paper } from "../effects/paper.js";
import type { Effect } from "../format/generated/public.js";
import type { ParamValues } from "../world/params.js";
import type { ConfettiOptions } from "./confetti-options.js";

const TICKS_A_SECOND = 60;
/** Pixels a tick, at a gravity of 1. */
const SINKING = 3;

export type Flight = Required<
  Pick<ConfettiOptions, "angle" | "spread" | "startVelocity" | "decay" | "gravity" | "drift" | "ticks">
>;

/** Every number is a param, so that no call compiles anew. `texture` is a built-in shape, or an image's name. */
export function confettiEffect(texture: string): Effect {
  const layer = paper("flutter", "tumble", {
    attributes: {
      heading: "angle + fan * (random() - 0.5)",
      pace: "launch * (0.5 + random())",
    },
    velocity: { x: "air.x + pace * cos(heading)", y: "air.y + pace * sin(heading)" },
    behaviors: [{ type: "wind", velocity: "air", rate: "drag" }],
    life: "seconds",
    size: "width",
    alpha: { overLife: [1, 0] },
    sprite: { texture },
  });
  return {
    params: {
      angle: 0,
      fan: 0,
      launch: 0,
      drag: 0,
      air: { x: 0 },
      seconds: 1,
      width: 1,
      flutter: 1,
      tumble: 1,
    },
    ...layer,
  };
}

/**
 * canvas-confetti moves a piece v (1 − dⁿ) / (1 − d) in n ticks, plus a steady drift. A drag of k = −ln d toward that
 * drift gives the same path, from a speed of v k / (1 − d).
 */
export function flightParams({
  angle,
  spread,
  startVelocity,
  decay,
  gravity,
  drift,
  ticks,
}: Flight): ParamValues {
  const drag = -Math.log(Math.max(decay, 1e-3));
  return {
    angle: (angle * Math.PI) / 180,
    fan: (spread * Math.PI) / 180,
    launch: TICKS_A_SECOND * startVelocity * (decay < 1 ? drag / (1 - decay) : 1),
    drag: TICKS_A_SECOND * drag,
    air: { x: TICKS_A_SECOND * drift, y: -TICKS_A_SECOND * SINKING * gravity },
    seconds: ticks / TICKS_A_SECOND,
  };
}
