import { describe, expect, test } from "vitest";
import { burstOf, expectNear, play } from "../playing.js";

describe.each([30, 60, 144])("at %i Hz", (hz) => {
  test("particles that live for ever fade in the second after a stop, and the emitter completes", async () => {
    const { emitter, run } = await play(burstOf(3));
    let completions = 0;
    emitter.on("complete", () => completions++);
    run(1, hz);
    emitter.stop();
    run(0.25, hz);
    expectNear(emitter.read().a, [0.75, 0.75, 0.75], 1e-4);
    run(0.76, hz);
    expect([emitter.count, completions]).toEqual([0, 1]);
  });

  test("they stay until the last mortal particle goes", async () => {
    const { emitter, run } = await play({ layers: [burstOf(1), burstOf(1, { life: 3 })] });
    run(1, hz);
    emitter.stop();
    run(0.9, hz);
    expectNear(emitter.read().a, [1], 1e-6);
    run(0.6, hz);
    expectNear(emitter.read().a, [0.5], 1e-3);
    run(0.51, hz);
    expect(emitter.finished).toBe(true);
  });

  test("children that are born after the stop end too", async () => {
    const parent = burstOf(1, { life: 1, subEmitters: [{ on: "death", layer: 1 }] });
    const { emitter, run } = await play({ layers: [parent, { life: "forever" }] });
    run(0.5, hz);
    emitter.stop();
    run(0.6, hz);
    expect(emitter.read(1).count).toBe(1);
    run(1, hz);
    expect(emitter.finished).toBe(true);
  });
});

test("what is opaque shrinks instead", async () => {
  const { emitter, run } = await play(burstOf(1, { size: 2, render: { blend: "opaque" } }));
  run(1);
  emitter.stop();
  run(0.5);
  expectNear(emitter.read().size, [1], 1e-4);
});

test("a stop leaves the other emitters alone, and after a start only the new run stays", async () => {
  const { world, emitter, run } = await play(burstOf(2));
  const other = world.play(burstOf(2));
  run(1);
  emitter.stop();
  run(0.1);
  emitter.start();
  run(3);
  expect([...emitter.read().a, ...other.read().a]).toEqual([1, 1, 1, 1]);
});
