// Imported configs beside the real particles.js and tsParticles, at 60 Hz.
import { readFile } from "node:fs/promises";
import { importEffect } from "sparkdrift/import";
import { expect, test } from "vitest";
import { aligned, classic, differences, dots } from "./particles-comparison.js";
import { CONFIGS, DEMO } from "./real-particles.js";

const emitting = (emitters, particles = {}) => dots({ number: { value: 0 }, ...particles }, { emitters });
const swinging = (animation) => ({
  value: { min: 0.2, max: 0.9 },
  animation: { enable: true, speed: 1.5, ...animation },
});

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
  "a colour with an alpha": dots({ color: { value: ["rgba(255, 128, 0, 0.3)", "#0080ff40"] } }),
  "a wobble without a move": dots({ move: { enable: false }, wobble: { enable: true, distance: 20, speed: 15 } }),
  "bounds that destroy": dots({ move: { speed: 10 }, destroy: { bounds: { top: { min: 20, max: 40 }, right: 60 } } }),
  "a limit, with several layers": dots({ number: { value: 300, limit: { value: 320 } }, shape: { type: ["circle", "line"] }, stroke: { width: 1 } }),
  "an emitter above a view with no sides": emitting({ position: { x: 50, y: -10 }, size: { width: 80, height: 0 }, rate: { delay: 0.1, quantity: 20 } }, { move: { direction: "bottom", speed: 20, outModes: "none" } }),
  "groups": dots({ groups: { large: { number: { value: 100 }, size: { value: 30 } } } }),
  "an emitter with a limit": emitting({ position: { x: 20, y: 70 }, size: { width: 20, height: 10 }, direction: "top-right", rate: { delay: 0.11, quantity: 30 } }, { number: { value: 0, limit: { value: 100 } } }),
  "an emitter that starts again": emitting({ position: { x: 50, y: 50 }, shape: { type: "circle" }, size: { width: 300, height: 100, mode: "precise" }, startCount: 40, life: { count: 2, duration: 0.2, delay: 0.4 }, rate: { delay: 0.1, quantity: 50 } }),
};

test.each(Object.entries(MADE_UP))("%s plays as in its library", async (_name, config) => {
  expect(await differences(config)).toEqual([]);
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
    expect(real.ink()).toBeGreaterThan(0.1);
    expect(ours.ink() / real.ink()).toBeCloseTo(1, 2);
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
