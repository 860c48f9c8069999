import { createWorld } from "sparkdrift";
import { importEffect } from "sparkdrift/import";
import { expect, test } from "vitest";
import { designerModel, numbersIn } from "./designer-model.js";
import { differences } from "./fidelity.js";
import { corpus, DESIGNER, pex, plist } from "./files.js";

async function compare(text, options) {
  const { effect } = await importEffect(text, options);
  const { particlelifespan = 0, particlelifespanvariance = 0 } = numbersIn(text);
  const life = particlelifespan + Math.abs(particlelifespanvariance);
  return differences(effect, (seed) => designerModel(text, seed, options), { life, dt: life / 1000 });
}

const PULLS = {
  radialAcceleration: -200,
  radialAccelVariance: 60,
  tangentialAcceleration: 150,
  tangentialAccelVariance: -40,
};
// prettier-ignore
const RADIUS = {
  emitterType: 1, maxRadius: 90.7, maxRadiusVariance: 15, minRadius: 10.9, minRadiusVariance: 20,
  rotatePerSecond: 130.6, rotatePerSecondVariance: 50,
};

const EITHER = {
  gravity: {},
  "radial and tangential pulls": PULLS,
  "radius mode": RADIUS,
  "an angle that varies by more than a half turn": { angleVariance: 250 },
  "a duration": { duration: 0.4 },
  "lives that vary below 0": { particleLifespan: 0.3, particleLifespanVariance: 0.9 },
  "a few particles of one life": { maxParticles: 8, particleLifespanVariance: 0 },
  "a lifespan of 0": { particleLifespan: 0, particleLifespanVariance: 1 },
  "ends of -1": { ...RADIUS, minRadius: -1, finishParticleSize: -1 },
};

const COCOS = {
  "a flipped y": { ...PULLS, yCoordFlipped: -1, rotationIsDir: true },
  "grouped particles with pulls": { ...PULLS, positionType: 2 },
  "a flipped y in radius mode": { ...RADIUS, yCoordFlipped: -1 },
  "sprites that face their way": { rotationIsDir: true },
  "a name, which truncates": {
    ...RADIUS,
    configName: "ring",
    maxRadius: 3.9,
    minRadius: 1.9,
    maxRadiusVariance: 0,
    minRadiusVariance: 0,
  },
  "a stated rate": { emissionRate: 70 },
};

test.each(Object.entries({ ...EITHER, ...COCOS }))(
  "a plist with %s plays as in Cocos",
  async (_name, keys) => {
    expect(await compare(plist({ ...DESIGNER, ...keys }))).toEqual([]);
  },
);

test.each(Object.entries(EITHER))("a pex with %s plays as in Starling", async (_name, keys) => {
  expect(await compare(pex({ ...DESIGNER, ...keys }))).toEqual([]);
});

test.each([PULLS, RADIUS])("with yUp, a pex is mirrored", async (keys) => {
  expect(await compare(pex({ ...DESIGNER, ...keys }), { yUp: true })).toEqual([]);
});

for (const [name, bytes] of corpus("plist", "pex")) {
  test(`${name} plays as its formulas say`, async () => expect(await compare(String(bytes))).toEqual([]));
}

test.each([
  [0, 0],
  [1, 0],
  [2, 300],
])(
  "with positionType %i, an emitter that moves by 300 takes its particles along by %i",
  async (positionType, carried) => {
    const { effect } = await importEffect(plist({ ...DESIGNER, ...PULLS, positionType }));
    const world = await createWorld();
    const [still, moved] = [0, 500].map((x) => world.play(effect, { seed: 1, position: { x } }));
    world.update(0.2);
    for (const emitter of [still, moved]) emitter.stop();
    moved.moveTo({ x: 800 });
    world.update(0.1);
    const [from, to] = [still.read().x.slice(), moved.read().x];
    expect(from.length).toBeGreaterThan(3);
    expect([...to]).toEqual([...from].map((x) => expect.closeTo(x + 500 + carried, 1)));
  },
);
