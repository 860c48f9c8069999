// Whatever a file holds, it is refused with an ImportError, or it becomes an effect that plays.
import { encode } from "fast-png";
import fc from "fast-check";
import { createWorld } from "sparkdrift";
import { ImportError, importEffect } from "sparkdrift/import";
import { expect, test } from "vitest";
import { DESIGNER, embedding, fixture, LEGACY, list, pex, pixels, pixi, plist, tiff } from "./files.js";

const RUNS = { seed: Number(process.env.FUZZ_SEED ?? 7), numRuns: Number(process.env.FUZZ_RUNS ?? 300) };
const textures = { a: pixels(4, 4), b: pixels(2, 6) };
const world = await createWorld({ seed: 1, maxParticles: 500 });

const ease = [{ s: 0, cp: 0.9, e: 1 }];
const anim = { framerate: 5, loop: true, textures: ["a", { texture: "b", count: 2 }] };
const points = [
  { x: 0, y: 0 },
  { x: 5, y: 9 },
];
// prettier-ignore
const JSONS = [
  { ...LEGACY, ease, acceleration: { x: 0, y: 0 }, maxSpeed: 0, extraData: { path: "" }, noRotation: false, spawnChance: 1, particlesPerWave: 1 },
  pixi({ movePath: { path: "sin(x)", speed: list([0, 5], [0.5, 9], [1, 2]), minMult: 1 }, animatedRandom: { anims: [anim, anim] }, spawnShape: { type: "polygonalChain", data: [points, points] } }),
  pixi({ moveSpeed: { speed: { ...list([0, 5], [0.5, 9], [1, 2]), isStepped: true, ease } }, scale: { scale: list([0, 1], [0.3, 2], [1, 0]), minMult: 0.5 }, alpha: { alpha: list([0, 1], [0.5, 0], [1, 1]) }, textureOrdered: { textures: ["a", "b"] }, spawnBurst: { start: 0, spacing: 9, distance: 4 } }, { emitterLifetime: 2, particlesPerWave: 3 }),
  { ...DESIGNER, radialAcceleration: 5, maxRadius: 9, minRadius: 1, yCoordFlipped: 1, emissionRate: 0 },
  { params: { p: 1 }, layers: [{ emit: { rate: "p" }, sprite: { texture: "a" }, trail: {} }] },
];

const swing = { enable: true, speed: 3, count: 2, delay: 1, decay: 0.1, destroy: "min" };
// prettier-ignore
const CONFIGS = [
  { particles: { number: { value: 9, density: { enable: true, value_area: 800 } }, shape: { type: ["star", "image"], polygon: { nb_sides: 5 }, image: { src: "a", width: 1, height: 2 }, stroke: { width: 1 } }, size: { value: 4, random: true, anim: { enable: true, size_min: 1 } }, line_linked: { distance: 50 } }, interactivity: { events: { onclick: { mode: "repulse" } }, modes: { repulse: { distance: 9 } } } },
  {
    background: { color: "#000", opacity: 0.5 },
    particles: { number: { value: 5, limit: { value: 9 } }, color: { value: ["red", { h: 9, s: 9, l: 9 }], animation: { enable: true } }, shape: { type: ["polygon", "text"], options: { text: { value: "a" } } }, opacity: { value: { min: 0, max: 1 }, animation: swing }, life: { count: 2, duration: { value: 1 } }, zIndex: { value: 5, sizeRate: 2 }, roll: { enable: true, speed: 5 }, move: { enable: true, speed: 3, decay: 0.1, direction: 5, gravity: { enable: true, maxSpeed: 9 }, outModes: { default: "bounce" } } },
    emitters: [{ size: { width: 5 }, rate: { delay: 0.1, quantity: 2 }, life: { count: 2, duration: 1, delay: 1 } }],
    interactivity: { events: { onHover: { enable: true, mode: ["bubble", "slow"] } }, modes: { bubble: { distance: 9, size: 2 } } },
  },
];

const oddNumber = fc.constantFrom(0, 1, -1, 0.5, 2, 1e-12, 1e-5, -1e9, 1e9, 1e300, 360, 4097);
const oddValue = fc.oneof(
  { arbitrary: oddNumber, weight: 6 },
  fc.constantFrom(
    undefined,
    null,
    "",
    "x",
    "3",
    "__proto__",
    "constructor",
    "ring",
    "burst",
    true,
    [],
    {},
    [[]],
    [null],
  ),
  fc.jsonValue({ maxDepth: 2 }),
);
const changes = (value) => fc.array(fc.tuple(fc.noBias(fc.nat()), value), { minLength: 1, maxLength: 4 });

function placesIn(value) {
  if (typeof value !== "object" || value === null) return [];
  return Object.keys(value).flatMap((key) => [[value, key], ...placesIn(value[key])]);
}

function changed(original, edits) {
  const copy = JSON.parse(JSON.stringify(original));
  const places = placesIn(copy);
  for (const [index, value] of edits) {
    const [parent, key] = places[index % places.length];
    parent[key] = value;
  }
  return copy;
}

function damaged(original, edits, cut) {
  const bytes = Buffer.from(original);
  for (const [index, byte] of edits) bytes[index % bytes.length] = byte;
  return bytes.subarray(0, cut === null ? undefined : cut % bytes.length);
}

async function fuzz(files, runs = RUNS) {
  let played = 0;
  const property = fc.asyncProperty(files, async (file) => {
    const result = await importEffect(file, { textures }).catch((error) => {
      if (!(error instanceof ImportError)) throw error;
    });
    if (!result) return;
    const loaded = world.load(result.effect);
    const emitter = world.play(loaded);
    world.update(0.05);
    const { x, y, size, rotation } = emitter.read();
    expect([...x, ...y, ...size, ...rotation].every(Number.isFinite)).toBe(true);
    world.unload(loaded);
    played++;
  });
  await fc.assert(property, runs);
  expect(played).toBeGreaterThan(runs.numRuns / 50);
}

const byteDamage = (...originals) =>
  fc
    .tuple(fc.constantFrom(...originals), changes(fc.nat(255)), fc.option(fc.nat(), { freq: 2 }))
    .map((parts) => damaged(...parts));

test("odd values in JSON", () =>
  fuzz(
    fc.tuple(fc.constantFrom(...JSONS), changes(oddValue)).map((parts) => JSON.stringify(changed(...parts))),
  ));

test("odd values in a config of particles.js or tsParticles", () =>
  fuzz(
    fc
      .tuple(fc.constantFrom(...CONFIGS), changes(oddValue))
      .map((parts) => JSON.stringify(changed(...parts))),
    { ...RUNS, numRuns: RUNS.numRuns / 2 },
  ));

test("odd values in XML", () =>
  fuzz(
    fc
      .tuple(fc.constantFrom(plist, pex), changes(oddNumber))
      .map(([write, edits]) => write(changed(JSONS[3], edits))),
  ));

test("damaged files", () =>
  fuzz(byteDamage(fixture("binary.plist"), plist(DESIGNER), pex(DESIGNER), JSON.stringify(JSONS[1]))));

test("damaged textures", () =>
  fuzz(
    byteDamage(tiff(textures.a), fixture("lzw.tiff"), fixture("picture.jpg"), encode(textures.a)).map(
      (bytes) => embedding(bytes),
    ),
  ));
