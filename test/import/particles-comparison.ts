// Plays an imported config beside the real particles.js or tsParticles, at 60 Hz.
import { createWorld } from "sparkdrift";
import { importEffect } from "sparkdrift/import";
import { onTestFinished, vi } from "vitest";
import { followPage } from "../../src/dom/page.js";
import { drawn } from "../assembly/draw/seeing.js";
import { DEMO, realParticlesJs, realTsParticles, VIEW } from "./real-particles.js";

const world = await createWorld({ seed: 1 });
Object.assign(world.viewport, VIEW);
/** Standard errors that count as sampling noise. Thousands of figures are compared. */
const NOISE = 4;

/** The sum of each line's alpha times its width. */
function inkOf() {
  const lines = world.batches().find((batch) => batch.attributes?.ux instanceof Float32Array);
  const widths = drawn(lines, "size");
  return drawn(lines, "a").reduce((sum, alpha, at) => sum + alpha * widths[at], 0);
}

/** Has the page's own code take clicks, on a view that has no element. */
function clicksOf(emitter, effect) {
  let listener;
  vi.stubGlobal("addEventListener", (_type, given) => (listener = given));
  const view = {
    world,
    size: { visible: true, toClip: (x, y) => [x / VIEW.width, y / VIEW.height] },
    matrices: { unproject: (x, y, point) => Object.assign(point, { x: x * VIEW.width, y: y * VIEW.height }) },
    scheduler: {},
  };
  const { click, removable } = effect.meta.page;
  followPage(view, emitter, { click, removable }, effect);
  vi.unstubAllGlobals();
  return () => listener({ clientX: world.viewport.pointer.x, clientY: world.viewport.pointer.y });
}

/** The import of a config, and the real library on it. */
export async function both(config, change = (effect) => effect) {
  const { effect, format } = await importEffect(config.delay ? { ...config, delay: 0 } : config);
  world.viewport.pointer = null;
  const emitter = world.play(change(effect), { seed: 1 });
  onTestFinished(() => emitter.kill());
  const layers = effect.layers.filter(({ render }) => render?.mode !== "none");
  const ours = {
    emitter,
    /** Other shapes are wider than two radii, and are compared by their pictures. */
    isRound: layers.every(({ sprite }) => sprite.texture === "circle"),
    isPainted: layers.every(
      ({ sprite, onPixel, textures }) =>
        !textures && /^(circle|square)$/.test(sprite.texture) && !/abs\(u\)/.test(onPixel),
    ),
    step: () => world.update(1 / 60),
    point: (point) => (world.viewport.pointer = point),
    click: clicksOf(emitter, effect),
    ink: inkOf,
    read: () =>
      layers.flatMap(({ name }) => {
        const { count, id, x, y, size, r, g, b, a } = emitter.read(name);
        // prettier-ignore
        return Array.from({ length: count }, (_, at) => ({
          id: name + id[at], x: x[at], y: y[at], size: size[at], r: r[at], g: g[at], b: b[at], a: a[at],
        }));
      }),
  };
  return [format === "particles.js" ? realParticlesJs(config) : await realTsParticles(config), ours];
}

/** The particles in view after some more frames, with their velocities in the last. */
function after(frames, system) {
  for (let frame = 1; frame < frames; frame++) system.step();
  const before = new Map(system.read().map((p) => [p.id, p]));
  system.step();
  return system
    .read()
    .filter(({ x, y }) => Math.abs(x) <= VIEW.width / 2 && Math.abs(y) <= VIEW.height / 2)
    .map((p) => {
      const [vx, vy] = [..."xy"].map((axis) => 60 * (p[axis] - before.get(p.id)?.[axis]));
      // A newborn has no velocity yet, and nor has one that has jumped.
      return Math.hypot(vx, vy) < 6000 ? { ...p, vx, vy, speed: Math.hypot(vx, vy) } : p;
    });
}

function momentsOf(values) {
  const mean = values.reduce((a, b) => a + b, 0) / values.length;
  const central = (power) => values.reduce((sum, value) => sum + (value - mean) ** power, 0) / values.length;
  const spread = Math.sqrt(central(2));
  const spreadError = Math.sqrt(Math.max(central(4) - spread ** 4, 0) / values.length) / (2 * spread) || 0;
  return { mean: [mean, spread / Math.sqrt(values.length)], spread: [spread, spreadError] };
}

/** Where the count, or a mean or a spread, differs by more than 5% beyond sampling noise. */
export async function differences(config, { frames = [30, 47], pointer, clicks, change } = {}) {
  const [real, ours] = await both(config, change);
  const isPlaced = [config.emitters ?? []]
    .flat()
    .every(({ position }) => [position?.x, position?.y].every(Number.isFinite));
  const names = [
    ...(isPlaced ? "xy" : []),
    "vx",
    "vy",
    "speed",
    "a",
    ...(ours.isRound ? ["size"] : []),
    ...(ours.isPainted ? "rgb" : []),
  ];
  const found = [];
  let seen = 0;
  for (const [moment, count] of frames.entries()) {
    if (pointer && moment === 1) for (const system of [real, ours]) system.point(pointer);
    if (clicks && moment === 1) for (const system of [real, ours]) await system.click();
    const [wanted, got] = [after(count, real), after(count, ours)];
    seen += wanted.length;
    // Only chance takes particles out of view, or ends their lives.
    const lost = [real, ours].map((system, side) => system.read().length - [wanted, got][side].length);
    const isMortal = /"(life|destroy|emitters)"/.test(JSON.stringify(config));
    const noise = Math.sqrt(lost[0] + lost[1] + (isMortal ? wanted.length / 4 : 0));
    if (Math.abs(wanted.length - got.length) > Math.max(0.05 * wanted.length, 1) + NOISE * noise)
      found.push(`count at ${moment}: ${got.length}, not ${wanted.length}`);
    for (const name of names) {
      const samples = [wanted, got].map((side) => side.flatMap((p) => p[name] ?? []));
      if (samples.some(({ length }) => length < 12)) continue;
      const [a, b] = samples.map(momentsOf);
      const floor = name === "x" || name === "y" ? 5 : name.length === 1 ? 0.01 : 0.1;
      const tolerance = floor + 0.05 * Math.hypot(name === "x" || name === "y" ? 0 : a.mean[0], a.spread[0]);
      for (const figure of ["mean", "spread"]) {
        if (
          !(
            Math.abs(a[figure][0] - b[figure][0]) <=
            tolerance + NOISE * Math.hypot(a[figure][1], b[figure][1])
          )
        )
          found.push(
            `${figure} ${name} at ${moment}: ${b[figure][0].toFixed(3)}, not ${a[figure][0].toFixed(3)}`,
          );
      }
    }
  }
  const mayBeEmpty = config.particles?.number?.value === 0 || !(config.particles ?? config.emitters);
  return seen > 0 || mayBeEmpty ? found : ["the original has no particles"];
}

/** Puts the library's particles where ours are, at rest. */
export async function aligned(config) {
  const [real, ours] = await both(config);
  for (const system of [real, ours]) system.step();
  real.place(ours.read());
  return [real, ours];
}

export const classic = (particles, events = {}, modes = DEMO.interactivity.modes) => ({
  particles: { ...DEMO.particles, number: { value: 500 }, line_linked: { enable: false }, ...particles },
  interactivity: { events, modes },
});
export const dots = (particles, more = {}) => ({
  fullScreen: false,
  particles: {
    number: { value: 300 },
    size: { value: { min: 2, max: 9 } },
    opacity: { value: 0.5 },
    ...particles,
    move: { enable: true, speed: 4, ...particles.move },
  },
  ...more,
});
