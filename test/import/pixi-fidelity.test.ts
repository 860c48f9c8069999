import { Particle } from "@pixi/particle-emitter";
import { importEffect } from "sparkdrift/import";
import { expect, test } from "vitest";
import { differences } from "./fidelity.js";
import { corpus, LEGACY, list, pixels, pixi } from "./files.js";
import { blankTexture, realEmitter, textureNames } from "./real-pixi.js";

// A sprite's own setter converts the colour for the renderer, which is slow and is not needed here.
Object.defineProperty(Particle.prototype, "tint", { value: 0xffffff, writable: true });

async function compare(config, change = (effect) => effect, degrees = 0) {
  const pictures = textureNames(config).map((name, index) => [name, pixels(20 + 6 * index, 12)]);
  const { effect } = await importEffect(JSON.stringify(config), { textures: Object.fromEntries(pictures) });
  const textures = Object.fromEntries(pictures.map(([name, picture]) => [name, blankTexture(picture)]));
  const life = Math.max(config.lifetime.min, config.lifetime.max);
  return differences(change(effect), (seed) => realEmitter(config, textures, seed, degrees), {
    life,
    dt: life / 500,
    degrees,
  });
}

const aimed = { rotationStatic: { min: 20, max: 50 } };
const moving = { ...aimed, moveSpeedStatic: { min: 60, max: 90 } };
const EASE = [
  { s: 0, cp: 0.7, e: 0.6 },
  { s: 0.6, cp: 0.3, e: 1 },
];
const frames = (...names) =>
  names.map((name) => (name.length > 1 ? { texture: name[0], count: name.length } : name));
const triangle = [
  { x: 0, y: 0 },
  { x: 80, y: 10 },
  { x: 70, y: 60 },
];

// prettier-ignore
const MADE_UP = {
  "the older form": LEGACY,
  "the older form with a ring and no rotation": { ...LEGACY, spawnType: "ring", spawnCircle: { x: 4, y: 9, r: 50, minR: 30 }, noRotation: true },
  "the older form with acceleration": { ...LEGACY, acceleration: { x: 300, y: 500 }, maxSpeed: 170, spawnType: "rect", spawnRect: { x: -10, y: 5, w: 60, h: 20 } },
  "the older form with lists and a path": { ...LEGACY, speed: list([0, 50], [0.4, 200], [1, 80]), minimumSpeedMultiplier: 0.3, extraData: { path: "cos(x/20)*30" }, spawnType: "polygonalChain", spawnPolygon: triangle },
  "the older form with bursts": { ...LEGACY, spawnType: "burst", particlesPerWave: 5, particleSpacing: 30, angleStart: 40, frequency: 0.1, emitterLifetime: 1 },
  "slow single births that end": pixi(moving, { frequency: 0.3, emitterLifetime: 0.9 }),
  "quick births that end": pixi(moving, { frequency: 0.04, emitterLifetime: 0.5, lifetime: { min: 1, max: 1 } }),
  "waves more often than each millisecond": pixi(moving, { frequency: 0.0008, particlesPerWave: 2, maxParticles: 900, lifetime: { min: 0.2, max: 0.3 } }),
  "a chance of birth": pixi(moving, { spawnChance: 0.3, particlesPerWave: 2 }),
  "a full emitter": pixi(moving, { maxParticles: 60 }),
  "bursts at a distance": pixi({ moveSpeedStatic: { min: 40, max: 40 }, spawnBurst: { start: 10, spacing: 25, distance: 30 } }, { particlesPerWave: 6, frequency: 0.15, pos: { x: -20, y: 7 } }),
  "a ring that sets the heading": pixi({ moveSpeedStatic: { min: -60, max: -50 }, spawnShape: { type: "torus", data: { x: 9, y: 20, radius: 50, innerRadius: 45, affectRotation: true } } }),
  "several chains": pixi({ spawnShape: { type: "polygonalChain", data: [triangle, [{ x: -200, y: -50 }, { x: -200, y: -90 }]] } }),
  "a stepped speed": pixi({ ...aimed, moveSpeed: { speed: { ...list([0, 300], [0.3, 20], [0.7, 150]), isStepped: true }, minMult: 0.8 } }),
  "a speed that starts at 0": pixi({ ...aimed, moveSpeed: { speed: list([0, 0], [1, 200]) }, spawnShape: { type: "rect", data: { x: 0, y: 0, w: 30, h: 30 } } }),
  "a speed that turns negative": pixi({ ...aimed, moveSpeed: { speed: list([0, 200], [1, -200]) } }),
  "a path": pixi({ ...aimed, movePath: { path: "sin(x/15)*25 + pow(x, 2)/100 - cbrt(x) * PI", speed: list([0, 120], [1, 30]), minMult: 0.5 } }),
  "an ease on every curve": pixi({ ...aimed, moveSpeed: { speed: list([0, 300], [1, 10]) }, alpha: { alpha: list([0, 0], [0.5, 1], [1, 0.2]) }, scale: { scale: { ...list([0, 2], [1, 0.1]), ease: EASE }, minMult: 1.5 }, color: { color: list([0, "ff0000"], [1, "0x0080ff"]) } }, { ease: EASE }),
  "stepped looks": pixi({ alpha: { alpha: { ...list([0, 1], [0.5, 0.3]), isStepped: true } }, color: { color: { ...list([0, "ff0000"], [0.25, "#00ff00"], [0.75, "800000ff"]), isStepped: true } } }),
  "a spin that speeds up": pixi({ moveSpeedStatic: { min: 50, max: 50 }, rotation: { minStart: 0, maxStart: 20, minSpeed: -40, maxSpeed: -20, accel: 300 } }),
  "a fixed rotation": pixi({ ...moving, noRotation: { rotation: 70 }, alphaStatic: { alpha: 0.4 }, colorStatic: { color: "#336699" }, scaleStatic: { min: 2, max: 0.5 } }),
  "textures in order": pixi({ textureOrdered: { textures: ["a", "b", "a", "c"] } }, { frequency: 0.13, lifetime: { min: 0.7, max: 0.7 } }),
  "an animation that stops": pixi({ animatedSingle: { anim: { framerate: 12, textures: frames("aaa", "b", "c") } } }),
  "animations at random": pixi({ animatedRandom: { anims: [{ framerate: 5, loop: true, textures: frames("a", "b") }, { framerate: -1, textures: frames("c", "ddd") }] } }),
};

test.each(Object.entries(MADE_UP))("%s plays as in Pixi", async (_name, config) => {
  expect(await compare(config)).toEqual([]);
});

test.each(["the older form", "the older form with acceleration", "a fixed rotation", "a path"])(
  "%s turns with its emitter as in Pixi",
  async (name) => expect(await compare(MADE_UP[name], undefined, 70)).toEqual([]),
);

for (const [name, bytes] of corpus("pixi-legacy", "pixi-v5")) {
  test(`${name} plays as in Pixi`, async () => expect(await compare(JSON.parse(bytes))).toEqual([]));
}

test.each([
  ["count", { emit: { rate: 1.12 / LEGACY.frequency } }],
  ["mean y", { velocity: { y: 15 } }],
  ["mean a", { alpha: { start: 0.9, end: 0.2 } }],
])("the comparison notices a slightly wrong %s", async (label, keys) => {
  expect((await compare(LEGACY, (effect) => ({ ...effect, ...keys }))).join()).toContain(label);
});
