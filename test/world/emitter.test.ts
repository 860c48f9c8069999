import { expect, test, vi } from "vitest";
import {
  burstOf,
  expectNear,
  fingerprint,
  highest,
  lowest,
  mean,
  play,
  playUnderWay,
  positions,
} from "../playing.js";
import { sampler } from "../sampler.js";

const prints = (emitter) => sampler.layers.map((_, layer) => fingerprint(emitter.read(layer)));

function completions(emitter) {
  const listener = vi.fn();
  emitter.on("complete", listener);
  return listener;
}

test("stop lets the living finish, then the emitter completes once", async () => {
  const { emitter, run } = await play({ emit: { rate: 10 }, life: 2, velocity: { x: 1 } });
  const complete = completions(emitter);
  run(1);
  emitter.stop();
  run(1);
  expectNear(
    emitter.read().x,
    Array.from({ length: 10 }, (_, k) => 1.95 - k / 10),
    1e-5,
  );
  run(0.5);
  expect([emitter.count, emitter.finished]).toEqual([5, false]);
  run(0.5);
  expect([emitter.count, emitter.finished]).toEqual([0, true]);
  run(1);
  expect(complete).toHaveBeenCalledTimes(1);
});

test("start works while old particles live, and does nothing while births go on", async () => {
  const { emitter, run } = await play({ emit: { rate: 10 }, life: 10 });
  const complete = completions(emitter);
  run(0.54);
  emitter.start();
  run(0.46);
  emitter.stop();
  run(1);
  emitter.start();
  run(1);
  expect(emitter.count).toBe(20);
  expect(complete).not.toHaveBeenCalled();
});

test("kill removes its own particles alone, at once, without deaths", async () => {
  const effect = { emit: { rate: 100 }, life: 9 };
  const { world, emitter, run } = await play(effect);
  const other = world.play(effect, { position: { x: 1 } });
  const [complete, death] = [completions(emitter), vi.fn()];
  emitter.on("death", death);
  run(1);
  emitter.kill();
  emitter.kill();
  expect([emitter.finished, emitter.read().count, emitter.bounds(), world.count]).toEqual([
    true,
    0,
    null,
    100,
  ]);
  run(1);
  expect([...other.read().x]).toEqual(Array(200).fill(1));
  expect([complete.mock.calls.length, death.mock.calls.length]).toEqual([1, 0]);
});

test("an emitter waits out its delay and its gaps before it finishes", async () => {
  const { emitter, run } = await play({ delay: 1, life: 0.1, emit: { bursts: [{ count: 1, cycles: 2 }] } });
  run(1.9);
  expect([emitter.count, emitter.finished]).toEqual([0, false]);
  run(0.3);
  expect(emitter.finished).toBe(true);
});

test("a layer that emits by distance finishes at the end of its duration, moved or not", async () => {
  const { emitter, run } = await play({ duration: 1, emit: { perDistance: 5 } });
  run(0.9);
  expect(emitter.finished).toBe(false);
  run(0.2);
  expect(emitter.finished).toBe(true);
});

test("a finished emitter takes setters, and start, burst and seek each revive it for a new run", async () => {
  const { emitter, run } = await play(burstOf(3, { life: 1, size: [1, 2] }));
  const complete = completions(emitter);
  run(0.5);
  const first = emitter.read().size;
  run(1);
  emitter.moveTo({ x: 4 });
  emitter.setScale(10);
  for (const revive of [() => emitter.start(), () => emitter.burst(3), () => emitter.seek(0.1)]) {
    expect(emitter.finished).toBe(true);
    revive();
    run(0.5);
    const { x, size, id } = emitter.read();
    expect([...x]).toEqual([4, 4, 4]);
    // Only a seek goes back to the first particles.
    expect(size[0] === Math.fround(first[0] * 10)).toBe(id[0] === 0);
    run(1);
  }
  expect(complete).toHaveBeenCalledTimes(4);
});

test("a burst happens at the call, where the emitter then is, in the layer named", async () => {
  const { world, emitter } = await playUnderWay({ layers: [{ emit: { perDistance: 1 } }, { name: "pop" }] });
  for (const x of [1, 2]) {
    emitter.moveTo({ x });
    emitter.burst(2, "pop");
  }
  expect([...emitter.read("pop").x, ...emitter.read(1).age]).toEqual([1, 1, 2, 2, 0, 0, 0, 0]);
  world.update(0.1);
  expectNear(emitter.read().x, [0.5, 1.5], 1e-5);
});

test("a pause freezes one emitter, and it goes on as if there had been none", async () => {
  const [steady, { world, emitter, run }] = [
    await play(sampler, { seed: 3 }),
    await play(sampler, { seed: 3 }),
  ];
  const other = world.play(sampler);
  steady.run(2);
  run(1);
  const [frozen, before] = [prints(emitter), prints(other)];
  emitter.pause();
  run(0.73, 47);
  expect(prints(emitter)).toEqual(frozen);
  expect(prints(other)).not.toEqual(before);
  emitter.resume();
  run(1);
  expect(prints(emitter)).toEqual(prints(steady.emitter));
});

test.each([undefined, 1 / 50])(
  "seek, either way, gives the bytes of playing to that time, with fixedStep %s",
  async (fixedStep) => {
    const hz = 1 / (fixedStep ?? 1 / 60);
    const played = await play(sampler, { position: { x: 1 } }, { fixedStep });
    played.run(1.5, hz);
    const { world, emitter, run } = await play(sampler, { position: { x: 1 } }, { fixedStep });
    const listener = vi.fn();
    for (const name of ["death", "collision", "collect"]) emitter.on(name, listener);
    for (const seconds of [3, 0.2, 1.5]) emitter.seek(seconds);
    world.update(0);
    expect(prints(emitter)).toEqual(prints(played.emitter));
    expect(emitter.collected).toBe(played.emitter.collected);
    expect(listener).not.toHaveBeenCalled();
    run(0.5, hz);
    played.run(0.5, hz);
    expect(prints(emitter)).toEqual(prints(played.emitter));
  },
);

test("a paused emitter can be scrubbed, to times between steps too, and stays paused", async () => {
  const { emitter, run } = await play(burstOf(1, { velocity: { x: 1 } }));
  emitter.pause();
  run(1);
  emitter.seek(0.123);
  run(1);
  expectNear(emitter.read().x, 0.123, 1e-6);
  emitter.resume();
  run(1);
  expectNear(emitter.read().x, 1.123, 1e-5);
});

test("prewarm gives, at the first frame, the particles of playing for that long", async () => {
  const layer = { emit: { rate: 20 }, life: 5, speed: 1, behaviors: [{ type: "turbulence" }] };
  const played = await play(layer);
  played.run(5);
  const { emitter } = await play({ layers: [{ ...layer, prewarm: 5 }, { ...layer, prewarm: 1 }, layer] });
  expect([0, 1, 2].map((index) => emitter.read(index).count)).toEqual([100, 20, 0]);
  expectNear(mean(emitter.read().age), 2.5, 1e-5);
  expect(fingerprint(emitter.read())).toBe(fingerprint(played.emitter.read()));
});

test.each(["world", "local"])("scale and rotation apply to the whole effect in %s space", async (space) => {
  const effect = burstOf(1, { space, velocity: { x: 1 }, size: 0.5 });
  const { emitter, run } = await play(effect, { scale: 2, rotation: { z: 90 } });
  run(1);
  expectNear([positions(emitter.read()), emitter.read().size], [0, 2, 0, 1], 1e-5);
  emitter.moveTo({ x: 5 });
  run(1);
  expectNear(positions(emitter.read()), [space === "local" ? 5 : 0, 4, 0], 1e-5);
});

test("a scaled effect is the same effect, larger", async () => {
  const layers = sampler.layers.map((layer) => ({ ...layer, life: 0.3, subEmitters: [] }));
  const [small, large] = [await play({ layers }), await play({ layers }, { scale: 4 })];
  for (const { run } of [small, large]) run(1);
  for (const layer of [0, 1, 2]) {
    expectNear(
      large.emitter.read(layer).x.map((x) => x / 4),
      small.emitter.read(layer).x,
      1e-3,
    );
    expectNear(
      large.emitter.read(layer).size.map((size) => size / 4),
      small.emitter.read(layer).size,
      1e-3,
    );
  }
});

test("scale 0 gives no NaN, and loses no particle to one", async () => {
  const layers = sampler.layers.map((layer) => ({
    ...layer,
    energy: undefined,
    behaviors: layer.behaviors.filter(({ type }) => type !== "collector"),
  }));
  const { world, emitter, run } = await play({ layers }, { scale: 0, position: { x: 1 } });
  world.addBehavior({ type: "attractor" });
  run(0.25);
  for (const layer of [0, 1, 2]) {
    const { count, ...columns } = emitter.read(layer);
    expect(count).toBeGreaterThan(40);
    expect(Object.values(columns).every((column) => column.every(Number.isFinite))).toBe(true);
  }
  expect(world.stats.died).toBe(0);
});

test("particles born before the first setScale keep their size", async () => {
  const { emitter } = await play({ size: 3 });
  emitter.burst(2);
  emitter.setScale(2);
  emitter.burst(1);
  expect([...emitter.read().size]).toEqual([3, 3, 6]);
});

test("bounds hold each of the emitter's own particles with half its size, tightly", async () => {
  const { world, emitter, run } = await play(sampler, { rotation: { x: 20 } });
  world.play(sampler, { position: { x: 100 } });
  run(2);
  const all = sampler.layers.map((_, layer) => emitter.read(layer));
  const edges = (axis, sign) =>
    all.flatMap((p) => Array.from(p[axis], (value, index) => value + (sign * p.size[index]) / 2));
  const { min, max } = emitter.bounds();
  for (const axis of "xyz")
    expectNear([min[axis], max[axis]], [lowest(edges(axis, -1)), highest(edges(axis, 1))], 1e-5);
});

test.each([
  [(e) => e.moveTo({ x: NaN }), /position\.x: expected a number.*found NaN/],
  [(e) => e.teleport([1, 2, 3]), /position: expected \{ x, y, z \}/],
  [(e) => e.moveTo({ X: 1 }), /Did you mean "x"/],
  [(e) => e.moveTo(), /position: expected/],
  [(e) => e.setRotation({ isEuler: true, x: 1, y: 0, z: 0 }), /radians/],
  [(e) => e.setRotation({ w: 0 }), /length 0/],
  [(e) => e.setScale("2"), /scale: expected a number, found "2"/],
  [(e) => e.setScale({ x: NaN }), /scale\.x: expected a number/],
  [(e) => (e.timeScale = -1), /timeScale: expected a number from 0 to 1000/],
  [(e) => (e.alpha = NaN), /alpha: expected a number/],
  [(e) => (e.tint = "ff8800"), /tint: .*#ff8800/],
  [(e) => (e.visible = 0), /visible: expected true or false/],
  [(e) => (e.rateScale = -1), /rateScale: expected a number from 0/],
  [(e) => (e.worldBehaviors = "no"), /worldBehaviors: expected true or false/],
  [(e) => e.burst(1.5), /whole number/],
  [(e) => e.burst(1, 4), /index from 0 to 3, found 4/],
  [(e) => e.read("smoke"), /unknown layer "smoke"/],
  [(e) => e.seek(Infinity), /seek: expected a number from 0 to 86400/],
  [(e) => e.on("colision", () => {}), /Did you mean "collision"/],
  [(e) => e.on("death"), /listener: expected a function/],
])("%s is refused, and changes nothing", async (call, message) => {
  const [calm, { emitter, run }] = [await play(sampler), await play(sampler)];
  expect(() => call(emitter)).toThrow(message);
  run(0.1);
  calm.run(0.1);
  expect(prints(emitter)).toEqual(prints(calm.emitter));
});

test("a restart begins every layer at once, whatever their prewarms", async () => {
  const { emitter, run } = await play({
    layers: [
      { emit: { rate: 10 }, prewarm: 5 },
      { emit: { rate: 10 }, life: 99 },
    ],
  });
  run(1);
  emitter.stop();
  emitter.start();
  run(1);
  expect(emitter.read(1).count).toBe(20);
});
