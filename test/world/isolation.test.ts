import { expect, test } from "vitest";
import { fingerprint, play } from "../playing.js";
import { sampler, scenes } from "../sampler.js";

const effects = {
  sampler,
  fountain: { ...scenes.fountain, emit: { rate: 2000 } },
  fields: { ...scenes.fields, emit: { rate: 2000 } },
};

async function fingerprints(effect, disturb) {
  const { world, emitter, run } = await play(effect, { seed: 5, position: { x: 0.25 } });
  run(0.5);
  disturb(world, effect);
  run(2);
  return (effect.layers ?? [0]).map((_, layer) => fingerprint(emitter.read(layer)));
}

const DISTURBANCES = {
  "another effect": (world) => world.play(scenes.fountain),
  "a second emitter": (world, effect) => world.play(effect, { position: { x: 9 } }),
  "a turned and scaled emitter": (world, effect) => world.play(effect, { rotation: { x: 30 }, scale: 2 }),
  "a moving emitter": (world, effect) => world.play(effect).moveTo({ x: 3 }),
  "a paused emitter": (world, effect) => world.play(effect).pause(),
  "another's death listener": (world, effect) => world.play(effect).on("death", () => {}),
  "another's seek and kill": (world, effect) =>
    [world.play(effect)].map((other) => (other.seek(1), other.kill())),
};

test.each(
  Object.keys(effects).flatMap((name) => Object.keys(DISTURBANCES).map((disturbance) => [name, disturbance])),
)("an emitter of %s gives the same bytes beside %s", async (name, disturbance) => {
  const alone = await fingerprints(effects[name], () => {});
  expect(alone.every((print) => !print.startsWith("0:"))).toBe(true);
  expect(await fingerprints(effects[name], DISTURBANCES[disturbance])).toEqual(alone);
});

test("a seeded emitter gives the same bytes whenever, and in whichever world, it starts", async () => {
  const early = await play(sampler, { seed: 5 });
  const late = await play({}, {}, { seed: 99 });
  late.run(1.2345, 47);
  const emitter = late.world.play(sampler, { seed: 5 });
  for (const { run } of [early, late]) run(2);
  expect(fingerprint(emitter.read())).toBe(fingerprint(early.emitter.read()));
});

test("emitters differ from each other, and worlds with other seeds or none differ too", async () => {
  const prints = [];
  for (const seed of [1, 2, 1.5, undefined, undefined]) {
    const { world, emitter, run } = await play(sampler, {}, { seed });
    const second = world.play(sampler);
    run(0.2);
    prints.push(fingerprint(emitter.read()), fingerprint(second.read()));
  }
  expect(new Set(prints).size).toBe(10);
});

test("the children of an additive layer are numbered alike beside another emitter", async () => {
  const parent = {
    emit: { bursts: [{ count: 3000 }] },
    life: [0.1, 1],
    speed: 1,
    render: { blend: "additive" },
  };
  const effect = { layers: [{ ...parent, subEmitters: [{ on: "death", layer: 1 }] }, { life: 9 }] };
  const prints = [];
  for (const seeds of [[7], [8, 7]]) {
    const { world, run } = await play({});
    const emitter = seeds.map((seed) => world.play(effect, { seed })).at(-1);
    run(1.1);
    prints.push(fingerprint(emitter.read(1)));
  }
  expect(prints[0]).toMatch(/^3000:/);
  expect(prints[1]).toBe(prints[0]);
});
