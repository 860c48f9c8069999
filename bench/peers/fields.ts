// The attractor, turbulence, floor and collector of the fields scene, which each peer calls from a custom behaviour.
import { ATTRACTOR_X, ATTRACTOR_Y, FREQUENCY, GAIN, PULL, SOFTENING, wave } from "../baseline/physics.js";
import type { Point } from "./scenes.js";

type Point2 = Omit<Point, "z">;

const BOUNCE = 0.5;
const COLLECTOR_RADIUS = 0.5;
/** Turns in a second. */
const DRIFT = 0.25;
const field = { shift: 0.5 };

export function advanceFields(dt: number): void {
  field.shift += DRIFT * dt;
}

/** True if the particle is collected. */
export function applyFields(place: Point, velocity: Point, dt: number): boolean {
  const { x, y, z } = place;
  const dx = ATTRACTOR_X - x,
    dy = ATTRACTOR_Y - y;
  const distance2 = dx * dx + dy * dy + z * z;
  const softened = distance2 + SOFTENING * SOFTENING;
  const pull = PULL / (softened * Math.sqrt(softened));
  const u = x * FREQUENCY,
    v = y * FREQUENCY,
    w = z * FREQUENCY,
    { shift } = field;
  velocity.x +=
    dt * (dx * pull + GAIN * (wave(0.649 * v + 0.289 * w + shift) + wave(-0.716 * v + 1.191 * w - shift)));
  velocity.y +=
    dt * (dy * pull + GAIN * (wave(0.377 * w + 0.74 * u - shift) + wave(-1.009 * w + 0.631 * u + shift)));
  velocity.z +=
    dt * (-z * pull + GAIN * (wave(0.775 * u + 0.584 * v + shift) + wave(-0.689 * u + 1.477 * v - shift)));
  if (y < 0 && velocity.y < 0) {
    place.y = 0;
    velocity.y *= -BOUNCE;
  }
  return distance2 < COLLECTOR_RADIUS ** 2;
}

/** In the plane a disc as wide as the ball would take several times its share of the particles. */
const DISC_RADIUS = 0.05;

/** The same in the xy plane, with four waves for six. */
export function applyFlatFields(place: Point2, velocity: Point2, dt: number): boolean {
  const { x, y } = place;
  const dx = ATTRACTOR_X - x,
    dy = ATTRACTOR_Y - y;
  const distance2 = dx * dx + dy * dy;
  const softened = distance2 + SOFTENING * SOFTENING;
  const pull = PULL / (softened * Math.sqrt(softened));
  const u = x * FREQUENCY,
    v = y * FREQUENCY,
    { shift } = field;
  velocity.x += dt * (dx * pull + GAIN * (wave(0.649 * v + shift) + wave(-0.716 * v - shift)));
  velocity.y += dt * (dy * pull + GAIN * (wave(0.74 * u - shift) + wave(0.631 * u + shift)));
  if (y < 0 && velocity.y < 0) {
    place.y = 0;
    velocity.y *= -BOUNCE;
  }
  return distance2 < DISC_RADIUS ** 2;
}
