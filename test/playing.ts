import { createWorld } from "sparkdrift";
import { expect } from "vitest";

export { solve } from "../bench/baseline/runge-kutta.js";

export const RATES = [10, 30, 60, 144, 240];

/** A world with one emitter, and a way to run it for some seconds at some frame rate. */
export async function play(effect, options = {}, worldOptions = {}) {
  const world = await createWorld({ seed: 1, ...worldOptions });
  const emitter = world.play(effect, options);
  return { world, emitter, run: (seconds, hz = 60) => advance(world, seconds, hz) };
}

/** As `play`, a moment later. So its next move is a travel, and not where it starts from. */
export async function playUnderWay(...args) {
  const playing = await play(...args);
  playing.world.update(1e-9);
  return playing;
}

export function advance(world, seconds, hz = 60) {
  const frames = Math.floor(seconds * hz + 1e-9);
  for (let frame = 0; frame < frames; frame++) world.update(1 / hz);
  if (seconds - frames / hz > 1e-9) world.update(seconds - frames / hz);
}

/** A layer whose particles are all born at time 0 and do not die. */
export function burstOf(count, keys = {}) {
  return { emit: { bursts: [{ count }] }, life: "forever", ...keys };
}

/** The particles that a layer gives birth to, before they move. */
export async function newborn(count, keys, options = {}) {
  const { emitter } = await play(keys, options);
  emitter.burst(count);
  return emitter.read();
}

export const positions = (p) => Array.from(p.x, (x, i) => [x, p.y[i], p.z[i]]);
export const velocities = (p) => Array.from(p.vx, (vx, i) => [vx, p.vy[i], p.vz[i]]);
export const lowest = (values) => values.reduce((a, b) => Math.min(a, b), Infinity);
export const highest = (values) => values.reduce((a, b) => Math.max(a, b), -Infinity);
export const mean = (values) => values.reduce((a, b) => a + b, 0) / values.length;
export const share = (values, isCounted) => values.filter(isCounted).length / values.length;

export function deviation(values) {
  const centre = mean(values);
  return Math.sqrt(mean(Array.from(values, (value) => (value - centre) ** 2)));
}

/** Of numbers, or of lists of them, however nested. */
export function expectNear(actual, expected, tolerance) {
  const flat = (value) => (typeof value === "number" ? [value] : Array.from(value, flat).flat());
  const [found, wanted] = [flat(actual), flat(expected)];
  expect(found.length).toBe(wanted.length);
  const index = found.findIndex((value, at) => !(Math.abs(value - wanted[at]) <= tolerance));
  if (index >= 0) expect.fail(`[${index}] is ${found[index]}, not within ${tolerance} of ${wanted[index]}`);
}

/** Kolmogorov and Smirnov's test against a uniform distribution on 0..1, at a level of about 1 in 100,000. */
export function expectUniform(values) {
  const sorted = Array.from(values).sort((a, b) => a - b);
  expect(sorted.length).toBeGreaterThan(100);
  const gap = highest(sorted.map((value, index) => Math.abs(value - (index + 0.5) / sorted.length)));
  expect(gap).toBeLessThan(2.5 / Math.sqrt(sorted.length));
}

/** FNV-1a over every byte of what `read` gave. */
export function fingerprint({ count, ...columns }) {
  let hash = 0x811c9dc5;
  for (const column of Object.values(columns)) {
    for (const byte of new Uint8Array(column.buffer)) hash = Math.imul(hash ^ byte, 0x01000193);
  }
  return `${count}:${hash >>> 0}`;
}

/** The acceleration at many places, from the velocity that a very short step gives particles at rest. */
export async function accelerations(behaviors, keys = {}, options = {}) {
  const cloud = burstOf(259, { shape: { type: "box", size: { x: 8, y: 8, z: 8 } }, behaviors, ...keys });
  const { world, emitter } = await play(cloud, options);
  world.update(1e-4);
  const p = emitter.read();
  return { at: positions(p), found: velocities(p).map((v) => v.map((component) => component / 1e-4)) };
}
