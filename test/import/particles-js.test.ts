import { createWorld } from "sparkdrift";
import { importEffect } from "sparkdrift/import";
import { expect, test } from "vitest";
import { likelyMistakes } from "../../src/cli/mistakes.js";
import { CONFIGS, DEMO, realTsParticles } from "./real-particles.js";

const warningsOf = async (config) => (await importEffect(config)).warnings;
const MOVING = { number: { value: 10 }, move: { enable: true } };

test.each([
  ["particles.js", DEMO],
  ["particles.js", { particles: { number: { value: 5 } } }],
  ["tsparticles", { particles: MOVING }],
  ["tsparticles", { fpsLimit: 60, particles: { line_linked: { enable: true } } }],
  ["tsparticles", { emitters: {} }],
  ["tsparticles", { name: "Plain", background: { color: "#000" } }],
])("a config of %s is told by its keys, and opens with no warning", async (format, config) => {
  expect(await importEffect(JSON.stringify(config))).toMatchObject({ format, warnings: [] });
});

test("a config with every default written out gives the same effect, and no warning", async () => {
  const config = {
    particles: {
      ...MOVING,
      links: { enable: true, color: "#00f" },
      paint: { fill: { color: { value: "#f00" } } },
    },
  };
  const { options } = await realTsParticles(config);
  const whole = JSON.stringify(options);
  expect(whole.length).toBeGreaterThan(2000);
  expect(await importEffect(whole)).toEqual(await importEffect(config));
});

test("the older spellings of tsParticles mean what the newer do", async () => {
  // prettier-ignore
  const [older, newer] = [
    { number: { value: 9, density: { enable: true, area: 800 } }, size: { value: 5, random: { enable: true, minimumValue: 1 } }, lineLinked: { enable: true }, move: { enable: true, outMode: "bounce" }, shape: { type: "polygon", polygon: { nb_sides: 7 } } },
    { number: { value: 9, density: { enable: true, width: 800, height: 1000 } }, size: { value: { min: 1, max: 5 } }, links: { enable: true }, move: { enable: true, outModes: { default: "bounce" } }, shape: { type: "polygon", options: { polygon: { sides: 7 } } } },
  ];
  expect(await importEffect({ particles: older })).toEqual(await importEffect({ particles: newer }));
});

// prettier-ignore
test.each([
  [{ number: { value: "10" }, size: { value: { min: "1", max: " 3 " } }, move: { enable: "true", speed: "2.5" } }, { size: { value: { min: 1, max: 3 } }, move: { enable: true, speed: 2.5 } }],
  [{ color: null, shape: { type: "" }, opacity: { value: null }, links: null }, {}],
  [{ links: true, move: true, rotate: false, life: false }, { links: { enable: true } }],
  [{ line_linked: { enable: true }, move: { enable: true, out_mode: "bounce", direction: "topRight" } }, { links: { enable: true }, move: { enable: true, outModes: "bounce", direction: "top-right" } }],
  [{ shape: { type: "emoji", options: { emoji: { value: [{ value: "🦄" }] } } } }, { shape: { type: "emoji", options: { emoji: { value: "🦄" } } } }],
])("the way of writing %# means what the plain one does", async (typed, plain) => {
  const [got, wanted] = await Promise.all([typed, plain].map((keys) => importEffect({ fpsLimit: 60, particles: { ...MOVING, ...keys } })));
  expect(got).toEqual({ ...wanted, warnings: [] });
});

// prettier-ignore
test.each([
  "#F00", "ff0000", "Red", "rgb(255, 0, 0)", "rgba(255,0,0,0.5)", "hsl(0, 100%, 50%)", "oklch(62.8% 0.2577 29.23)",
  { r: "255", g: 0, b: 0 }, { rgb: { r: 255, g: 0, b: 0 } }, { h: 360, s: 100, l: 50 },
])("the colour %j is red, for particles and for the background", async (value) => {
  const { effect } = await importEffect({ background: { color: { value } }, particles: { color: { value } } });
  expect([effect.layers[0].color, effect.meta.page.background.color]).toEqual(["#ff0000", "#ff0000"]);
});

test("a background whose colour cannot be read stays clear", async () => {
  const { effect, warnings } = await importEffect({ background: { color: "bleu" }, particles: MOVING });
  expect([effect.meta.page, warnings]).toEqual([{}, [expect.stringMatching(/^background.color: "bleu"/)]]);
});

// prettier-ignore
test.each([
  [{ particles: { ...MOVING, collisions: { enable: true } } }, "particles.collisions"],
  [{ particles: { move: { enable: true, path: { enable: true } } } }, "particles.move.path"],
  [{ particles: { move: { enable: true, sped: 3 } } }, "particles.move.sped"],
  [{ particles: { ...MOVING, shape: { type: ["circle", "heart"] } } }, "particles.shape.type[1]"],
  [{ particles: { ...MOVING, color: { value: "bleu" } } }, "particles.color.value"],
  [{ particles: { move: { out_mode: "out", bounce: true } } }, "particles.move.bounce"],
  [{ emitters: [{}, { particles: { orbit: { enable: true } } }] }, "emitters[1].particles.orbit"],
  [{ particles: { ...MOVING, color: { value: ["red", "random"] } } }, "particles.color"],
  [{ particles: { ...MOVING, destroy: { mode: "split" } } }, "particles.destroy.mode"],
  [{ particles: MOVING, responsive: [{ maxWidth: 600, options: { particles: { number: { value: 3 } } } }] }, "responsive"],
  [{ particles: MOVING, preset: "links" }, "preset"],
  [{ interactivity: { events: { onHover: { enable: true, mode: "trail" } }, modes: { trail: { colorCoords: { h: { weights: { x: 1 } } } } } } }, "interactivity.modes.trail.colorCoords"],
  [{ emitters: {}, interactivity: { events: { onClick: { enable: true, mode: "remove" } } } }, "interactivity.modes.remove"],
  [{ interactivity: { events: { onClick: { enable: true, mode: "emitters" } }, modes: { emitters: { life: { wait: true, delay: 1 } } } } }, "interactivity.modes.emitters.life.wait"],
  [{ emitters: [0, 1].map(() => ({ particles: { links: { enable: true } } })) }, "particles.links"],
  [{ particles: MOVING, absorbers: { size: 5 } }, "absorbers"],
  [{ particles: MOVING, interactivity: { events: { onHover: { enable: true, mode: "light" } } } }, "interactivity.events.onHover.mode"],
])("warning %# names its key, and is the only one", async (config, key) => {
  expect((await warningsOf(config)).map((warning) => warning.split(": ")[0])).toEqual([key]);
});

test.each([
  [{ preset: "fire" }, /^preset: /],
  [{ particles: { size: 5 } }, /^particles.size: expected an object, found 5/],
  [{ particles: { number: { value: "many" } } }, /^particles.number.value: expected a number/],
])("refusal %# names its cause", (config, message) => expect(importEffect(config)).rejects.toThrow(message));

test("a click's repulse reaches as far as in particles.js, where d³ grows by 3 · (distance / 6)³ · speed / 2 a frame", async () => {
  const interactivity = {
    events: { onhover: { enable: false }, onclick: { mode: "repulse" } },
    modes: { repulse: { distance: 300, duration: 0.2 } },
  };
  const { effect } = await importEffect({
    interactivity,
    particles: { move: { straight: true, out_mode: "out" } },
  });
  const world = await createWorld({ seed: 1 });
  const emitter = world.play(effect);
  const distances = () => Array.from(emitter.read().x, (x, at) => Math.hypot(x, emitter.read().y[at]));
  world.update(1 / 60);
  const nearest = Math.min(...distances());
  emitter.setParams({ click: { x: 0, y: 0, z: 1 } });
  for (let frame = 0; frame < 30; frame++) world.update(1 / 60);
  expect(Math.min(...distances()) / Math.cbrt(nearest ** 3 + 3 * 50 ** 3 * 12)).toBeCloseTo(1, 1);
});

test("confetti with every animation at once fits in a layer's attributes", async () => {
  const animation = { enable: true, speed: { min: 5, max: 9 } };
  const swing = { value: { min: 0.5, max: 1 }, animation };
  const turn = { enable: true, value: { min: 0, max: 360 }, direction: "random", animation };
  // prettier-ignore
  const particles = {
    color: { value: ["#f00", "#0f0"], animation }, shape: { type: ["circle", "square"] }, size: swing, opacity: swing,
    rotate: turn, tilt: turn, roll: { enable: true, darken: { enable: true, value: 30 } }, wobble: { enable: true },
    life: { count: 1, duration: { value: 3 } }, move: { enable: true, decay: { min: 0.05, max: 0.15 }, gravity: { enable: true } },
  };
  expect(await warningsOf({ particles, emitters: { position: { x: 50, y: 50 } } })).toEqual([]);
});

test("the command finds no mistake in what the importer writes", async () => {
  const imports = await Promise.all(
    Object.values(CONFIGS).map((config) => importEffect(config).catch(() => undefined)),
  );
  const clean = imports.filter((each) => each?.warnings.length === 0);
  expect(
    clean.flatMap(({ effect }) => likelyMistakes(effect).map((each) => `${effect.name}: ${each}`)).join("\n"),
  ).toBe("");
});

test("the pointer pushes no particle out of a view whose sides bounce", async () => {
  const { effect } = await importEffect({
    ...DEMO,
    particles: { ...DEMO.particles, move: { out_mode: "bounce" } },
  });
  const world = await createWorld({ seed: 1 });
  const emitter = world.play(effect);
  world.viewport.pointer = { x: 330, y: 0 };
  for (let frame = 0; frame < 20; frame++) world.update(1 / 60);
  expect(Math.max(...emitter.read().x)).toSatisfy((x) => x > 390 && x <= 400);
});

test("an emoji among letters keeps its own colours", async () => {
  const shape = { type: "character", character: { value: ["a", "🦄"] } };
  const { effect } = await importEffect({ particles: { color: "#00ff00", shape } });
  expect(effect.layers.map(({ color }) => color)).toEqual(["#00ff00", undefined]);
});
