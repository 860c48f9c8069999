// Imported configs beside the real particles.js and tsParticles, at 60 Hz.
import { readFile } from "node:fs/promises";
import { createWorld } from "sparkdrift";
import { importEffect } from "sparkdrift/import";
import { expect, onTestFinished, test } from "vitest";
import { drawn } from "../assembly/draw/seeing.js";
import { CONFIGS, DEMO, realParticlesJs, realTsParticles, VIEW } from "./real-particles.js";

const world = await createWorld({ seed: 1 });
Object.assign(world.viewport, VIEW);
/** Standard errors that count as sampling noise. Thousands of figures are compared. */
const NOISE = 4;

/** The import of a config, and the real library on it. */
async function both(config, change = (effect) => effect) {
  const { effect, format } = await importEffect({ ...config, delay: 0 });
  world.viewport.pointer = null;
  const emitter = world.play(change(effect), { seed: 1 });
  onTestFinished(() => emitter.kill());
  const layers = effect.layers.filter(({ render }) => render?.mode !== "none");
  const ours = {
    emitter,
    /** Other shapes are wider than two radii, and are compared by their pictures. */
    isRound: layers.every(({ sprite }) => sprite.texture === "circle"),
    isPainted: layers.every(
      ({ sprite, onPixel }) => /^(circle|square)$/.test(sprite.texture) && !/abs\(u\)/.test(onPixel),
    ),
    step: () => world.update(1 / 60),
    point: (point) => (world.viewport.pointer = point),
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
async function differences(config, { frames = [30, 47], pointer, change } = {}) {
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
  return seen > 0 || config.particles?.number?.value === 0 ? found : ["the original has no particles"];
}

const classic = (particles, events = {}, modes = DEMO.interactivity.modes) => ({
  particles: { ...DEMO.particles, number: { value: 500 }, line_linked: { enable: false }, ...particles },
  interactivity: { events, modes },
});
const hovering = (mode, options = {}) => ({
  events: { onHover: { enable: true, mode } },
  modes: { [mode]: options },
});
const dots = (particles, more = {}) => ({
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
const emitting = (emitters, particles = {}) => dots({ number: { value: 0 }, ...particles }, { emitters });
const swinging = (animation) => ({
  value: { min: 0.2, max: 0.9 },
  animation: { enable: true, speed: 1.5, ...animation },
});
const POINTER = { x: 100, y: -50 };

// prettier-ignore
const MADE_UP = {
  "the demo of particles.js": DEMO,
  "the defaults of particles.js": { particles: { line_linked: { enable: false } } },
  "a direction in particles.js": classic({ move: { direction: "bottom-left", speed: 5, out_mode: "bounce" }, color: { value: "random" } }),
  "straight lines in particles.js": classic({ move: { direction: "top-right", straight: true, random: true }, color: { value: ["#0963c7", "#f00"] } }),
  "animations in particles.js": classic({ size: { value: 30, anim: { enable: true, speed: 70, size_min: 5 } }, opacity: { value: 0.8, random: true, anim: { enable: true, speed: 1, opacity_min: 0.1, sync: true } } }),
  "gravity with a top speed": dots({ move: { direction: "top", speed: 15, gravity: { enable: true, maxSpeed: 3 }, outModes: "none" } }),
  "decay and drift": dots({ move: { direction: 30, angle: { value: 40, offset: 20 }, speed: 40, decay: 0.1, drift: 8, gravity: { enable: true, inverse: true, acceleration: 20 } } }),
  "soft bounces": dots({ move: { speed: 30, outModes: { default: "bounce", top: "destroy" } }, bounce: { horizontal: { value: 0.3 }, vertical: { value: 0.8 } } }),
  "speed by size and depth": dots({ move: { size: true, random: true, speed: 9 }, zIndex: { value: { min: 0, max: 80 }, sizeRate: 2 } }),
  "a wobble": dots({ move: { speed: 1, direction: "bottom", straight: true }, wobble: { enable: true, distance: 20, speed: 15 } }),
  "a flight outward": dots({ move: { direction: "outside", speed: 25 } }),
  "an opacity that ends a life": dots({ opacity: swinging({ startValue: "max", destroy: "min" }) }),
  "an opacity that stops": dots({ opacity: swinging({ startValue: "min", count: 1, sync: true, delay: 0.2 }) }),
  "a hue that turns": dots({ color: { value: ["#30c060", "#2040f0", "#e03090"], animation: { enable: true, speed: 200 } } }),
  "a range of hues": dots({ color: { value: { h: { min: 20, max: 140 }, s: 80, l: 40 } } }),
  "groups": dots({ groups: { large: { number: { value: 100 }, size: { value: 30 } } } }),
  "an emitter with a limit": emitting({ position: { x: 20, y: 70 }, size: { width: 20, height: 10 }, direction: "top-right", rate: { delay: 0.11, quantity: 30 } }, { number: { value: 0, limit: { value: 100 } } }),
  "an emitter that starts again": emitting({ position: { x: 50, y: 50 }, shape: { type: "circle" }, size: { width: 300, height: 100, mode: "precise" }, startCount: 40, life: { count: 2, duration: 0.2, delay: 0.4 }, rate: { delay: 0.1, quantity: 50 } }),
};

test.each(Object.entries(MADE_UP))("%s plays as in its library", async (_name, config) => {
  expect(await differences(config)).toEqual([]);
});

// prettier-ignore
test.each(Object.entries({
  "bubble in particles.js": classic({}, { onhover: { enable: true, mode: "bubble" } }),
  "a bubble that shrinks in particles.js": classic({}, { onhover: { enable: true, mode: "bubble" } }, { bubble: { distance: 600, size: 0, opacity: 0 } }),
  "bubble": dots({}, { interactivity: hovering("bubble", { distance: 600, size: 40, opacity: 1, color: "#ff8000" }) }),
  "a bubble that shrinks": dots({}, { interactivity: hovering("bubble", { distance: 600, size: 1, opacity: 0.1 }) }),
  "slow": dots({}, { interactivity: hovering("slow", { radius: 500 }) }),
  "parallax": dots({}, { interactivity: hovering("parallax", { force: 10, smooth: 30 }) }),
  "trail": dots({ number: { value: 0 } }, { interactivity: hovering("trail", { delay: 0.02, quantity: 4 }) }),
}))("the hover mode %s acts as in its library", async (_name, config) => {
  expect(await differences(config, { pointer: POINTER, frames: [2, 20] })).toEqual([]);
});

/** Puts the library's particles where ours are, at rest. */
async function aligned(config) {
  const [real, ours] = await both(config);
  for (const system of [real, ours]) system.step();
  real.place(ours.read());
  return [real, ours];
}

// prettier-ignore
test.each(Object.entries({
  "repulse in particles.js": classic({ move: { speed: 0 } }, { onhover: { enable: true, mode: "repulse" } }),
  "repulse": dots({ move: { speed: 0 } }, { interactivity: hovering("repulse", { distance: 250, factor: 20 }) }),
  "attract": dots({ move: { speed: 0 } }, { interactivity: hovering("attract", { distance: 250, speed: 3 }) }),
}))("the hover mode %s moves each particle as its library does", async (_name, config) => {
  const systems = await aligned(config);
  const starts = systems[1].read();
  for (const system of systems) system.point(POINTER);
  for (let frame = 0; frame < 3; frame++) for (const system of systems) system.step();
  const [wanted, got] = systems.map((system) => system.read());
  const away = (a, b) => a.map((p, at) => Math.hypot(p.x - b[at].x, p.y - b[at].y));
  expect(away(wanted, starts).filter((distance) => distance > 3).length).toBeGreaterThan(20);
  expect(away(wanted, got).filter((distance) => distance > 0.5).length).toBeLessThan(2);
});

const imports = await Promise.all(
  Object.values(CONFIGS).map((config) => importEffect(config).catch(() => undefined)),
);
const CLEAN = Object.entries(CONFIGS).filter((_, index) => imports[index]?.warnings.length === 0);

test("the manual says how many of tsParticles's own configs open, and how many with no warning", async () => {
  const manual = (await readFile("docs/from-particles-js.md", "utf8")).replace(/\s+/g, " ");
  expect(manual).toContain(
    `Of the ${imports.length} configs in \`@tsparticles/configs\` 3.9, ${imports.filter(Boolean).length} open, and ${CLEAN.length} with no warning.`,
  );
});

test.each(CLEAN)("the config %s plays as in tsParticles", async (_name, config) => {
  expect(await differences(config)).toEqual([]);
});

const LINKED = CLEAN.filter(
  ([, { particles, emitters }]) => particles?.links?.enable && !emitters && !particles.life,
);

test.each([["demo", DEMO], ...LINKED.filter((_, index) => index % 4 === 0)])(
  "the links of %s are as many and as strong as its library's",
  async (_name, config) => {
    const still = { ...config, particles: { ...config.particles, move: { enable: true, speed: 0 } } };
    const [real, ours] = await aligned(still);
    for (const system of [real, ours]) system.step();
    const lines = world.batches().find((batch) => batch.attributes?.ux instanceof Float32Array);
    const widths = drawn(lines, "size");
    const ink = drawn(lines, "a").reduce((sum, alpha, at) => sum + alpha * widths[at], 0);
    expect(real.ink()).toBeGreaterThan(0.1);
    expect(ink / real.ink()).toBeCloseTo(1, 2);
  },
);

test.each([
  ["count", { emit: { bursts: [{ count: 340 }] } }],
  ["mean speed", { speed: 130 }],
  ["mean size", { size: [4, 24] }],
])("the comparison notices a slightly wrong %s", async (label, keys) => {
  const change = (effect) => ({ ...effect, layers: [{ ...effect.layers[0], ...keys }] });
  expect((await differences(dots({}), { change })).join()).toContain(label);
});
