import { expect, test, vi } from "vitest";
import { burstOf, expectNear, play } from "../playing.js";

test("a death is reported where it happened, with its layer's name or index", async () => {
  const layer = burstOf(1, { life: 0.25, velocity: { x: 4 }, acceleration: { y: 8 } });
  const { emitter, run } = await play(
    { layers: [layer, { ...layer, name: "named", space: "local" }] },
    { position: { z: 3 } },
  );
  const events = [];
  emitter.on("death", (event) => events.push(event));
  run(1, 10);
  expect(events.map((event) => event.layer)).toEqual([0, "named"]);
  for (const { x, y, z, vx, vy, vz } of events)
    expectNear([x, y, z, vx, vy, vz], [1, 0.25, 3, 4, 2, 0], 1e-5);
});

test("a listener hears its own emitter alone, until it unsubscribes, and deaths come before complete", async () => {
  const effect = { emit: { rate: 100 }, duration: 1, life: 0.5 };
  const { world, emitter, run } = await play(effect);
  world.play(effect);
  const [brief, log] = [vi.fn(), []];
  const unsubscribe = emitter.on("death", brief);
  for (const name of ["complete", "death"]) emitter.on(name, () => log.push(name));
  run(1);
  unsubscribe();
  unsubscribe();
  run(1);
  expect(brief).toHaveBeenCalledTimes(50);
  expect(log).toEqual([...Array(100).fill("death"), "complete"]);
});

test("every event is either delivered or counted as dropped", async () => {
  const { world, emitter, run } = await play(burstOf(100_000, { life: 0.05 }));
  let deaths = 0;
  emitter.on("death", () => deaths++);
  run(0.1);
  expect([deaths, world.stats.droppedEvents]).toEqual([65536, 100_000 - 65536]);
});

test("what a listener throws comes out of update after all the others have run, and the world goes on", async () => {
  const { world, emitter } = await play(burstOf(3, { life: 0.05 }));
  const other = vi.fn();
  emitter.on("death", () => {
    throw new Error("boom");
  });
  emitter.on("death", other);
  expect(() => world.update(0.1)).toThrow(/3 times.*boom/);
  expect(other).toHaveBeenCalledTimes(3);
  emitter.burst(1);
  expect(() => world.update(0.1)).toThrow(new Error("boom"));
  world.update(0.1);
  expect(world.stats).toMatchObject({ born: 4, died: 4 });
});

test("a listener may play, burst, kill, unload and update", async () => {
  const [effect, flash] = [{ emit: { rate: 200 }, life: 0.1 }, burstOf(5000, { life: 0.2 })];
  const { world, emitter, run } = await play(effect);
  let heard = 0;
  emitter.on("death", ({ x }) => {
    const played = world.play(flash, { position: { x } });
    played.burst(100);
    if (++heard % 3 === 0) played.kill();
    if (heard % 7 === 0) world.unload(flash);
    if (heard === 10) world.update(0.05);
    if (heard === 40) emitter.kill();
  });
  run(1);
  expect(heard).toBeGreaterThanOrEqual(40);
  expect([world.count, world.stats.born - world.stats.died]).toEqual([0, 0]);
});

test("a listener that restarts and kills its emitter does not loop", async () => {
  const { world, emitter } = await play({});
  const complete = vi.fn(() => [emitter.start(), emitter.kill()]);
  emitter.on("complete", complete);
  for (let frame = 0; frame < 3; frame++) world.update(0.01);
  expect(complete).toHaveBeenCalledTimes(3);
});

test("a listener may dispose of the world, which ends the delivery", async () => {
  const { world, emitter } = await play(burstOf(3, { life: 0.05 }));
  const listener = vi.fn(() => world.dispose());
  emitter.on("death", listener);
  world.update(0.1);
  expect(listener).toHaveBeenCalledTimes(1);
});
