import fc from "fast-check";
import { createWorld } from "sparkdrift";
import { torch } from "sparkdrift/effects";
import { expect, test } from "vitest";
import { burstOf, play } from "../../playing.js";
import { drawn, from, strips } from "./seeing.js";

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
/** From +z, with x from −width to width. */
const flatView = (width, height = width) => ({
  view: IDENTITY,
  projection: [1 / width, 0, 0, 0, 0, 1 / height, 0, 0, 0, 0, -0.01, 0, 0, 0, 0, 1],
});

/** Each particle as it is drawn, in order. */
function painted(world, view) {
  world.batches(view);
  return world.slices.flatMap(({ batch, first, count }) => {
    const [x, y, z, size, r, g] = ["x", "y", "z", "size", "r", "g"].map((name) => drawn(batch, name));
    const { blend, order } = batch.style;
    return Array.from({ length: count }, (_, index) => first + index).map((at) => ({
      x: x[at],
      y: y[at],
      z: z[at],
      size: size[at],
      play: Math.round(r[at] * 255),
      layer: Math.round(g[at] * 255),
      blend,
      order,
    }));
  });
}

test("whatever overlaps and does not commute is drawn by order, depth, play and layer, and all in view is drawn", async () => {
  const layer = fc.record({
    blend: fc.constantFrom("alpha", "additive", "multiply"),
    order: fc.constantFrom(0, 0, 0, 1, -2.5),
    size: fc.constantFrom(1, 4, 30),
    sort: fc.boolean(),
  });
  const place = fc.record({
    effect: fc.nat(2),
    x: fc.integer({ min: -40, max: 40 }),
    y: fc.integer({ min: -9, max: 9 }),
    z: fc.integer({ min: -3, max: 3 }),
  });
  const effects = fc.array(fc.array(layer, { minLength: 1, maxLength: 3 }), { minLength: 3, maxLength: 3 });
  const world = await createWorld();
  const property = fc.property(effects, fc.array(place, { maxLength: 250, size: "max" }), (kinds, places) => {
    const loaded = kinds.map((layers) =>
      world.load({
        layers: layers.map(({ size, ...render }, index) =>
          burstOf(1, { size, render, color: `rgb(255, ${index}, 0)`, sprite: { texture: "square" } }),
        ),
      }),
    );
    places.forEach(({ effect, ...position }, index) =>
      world.play(loaded[effect], { position, tint: `rgb(${index}, 255, 0)` }),
    );
    world.update(0.01);
    const all = painted(world, flatView(20));
    const inView = places.flatMap(({ effect, x }) =>
      kinds[effect].filter(({ size }) => Math.abs(x) - size / 2 < 20),
    );
    expect(all.filter(({ x, size }) => Math.abs(x) - size / 2 < 20).length).toBe(inView.length);
    expect(all.every(({ x, size }) => Math.abs(x) - size * Math.SQRT1_2 <= 20)).toBe(true);
    const wrong = all.flatMap((a, index) =>
      all.slice(index + 1).filter((b) => {
        const reach = (a.size + b.size) / 2;
        const isSeen = [a, b].every(({ x, size }) => Math.abs(x) - size / 2 < 20);
        if (!isSeen || Math.abs(a.x - b.x) >= reach || Math.abs(a.y - b.y) >= reach) return false;
        if (a.blend === "additive" && b.blend === "additive") return false;
        return (a.order - b.order || a.z - b.z || a.play - b.play || a.layer - b.layer) > 0;
      }),
    );
    expect(wrong).toEqual([]);
    for (const effect of loaded) world.unload(effect);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

async function torches(positions) {
  const world = await createWorld({ seed: 1 });
  for (const position of positions) world.play(torch, { position });
  world.update(0.01);
  return { world };
}

const grid = (count, place) => Array.from({ length: count }, (_, index) => place(index));

test("200 torches that do not overlap take as many draw calls as one, and pairs twice as many", async () => {
  const callsOf = async (positions) => {
    const { world } = await torches(positions);
    world.batches(flatView(120, 70));
    return world.slices.length;
  };
  const apart = grid(200, (index) => ({
    x: 11 * (index % 20) - 105,
    y: 12 * Math.floor(index / 20) - 60,
    z: Math.sin(index),
  }));
  const one = await callsOf([{}]);
  expect(one).toBeGreaterThan(2);
  expect(await callsOf(apart)).toBe(one);
  expect(await callsOf([...apart, ...apart.map((position) => ({ ...position, z: 9 }))])).toBeLessThanOrEqual(
    2 * one,
  );
});

test("an emitter that lacks a layer just now costs the others no draw call", async () => {
  const effect = {
    params: { first: 1 },
    layers: [burstOf("first"), burstOf(1, { size: 2 }), burstOf(1, { size: 3 })],
  };
  const { world } = await play(effect, { position: { x: -5, z: -1 }, params: { first: 0 } });
  world.play(effect, { position: { x: 5 } });
  world.update(0.01);
  world.batches(flatView(20));
  expect(world.slices.map(({ count }) => count)).toEqual([1, 2, 2]);
});

test("of 200 torches with 190 off the screen, the batches hold the ten", async () => {
  const positions = grid(200, (index) => ({ x: index < 10 ? index - 5 : 40 + index }));
  const [all, ten] = [await torches(positions), await torches(positions.slice(0, 10))];
  const countsOf = (batches) => batches.map(({ count }) => count);
  expect(countsOf(all.world.batches(from(10)))).toEqual(countsOf(ten.world.batches()));
});

test("an emitter is sorted by where its particles are, if that is not where it is", async () => {
  const at = (z, size) => burstOf(1, { size, shape: { position: { z } } });
  const { world } = await play(at(3, 1));
  world.play(at(-3, 2));
  world.update(0.01);
  expect(painted(world, from(10)).map(({ z }) => z)).toEqual([-3, 3]);
  expect(painted(world, from(-10, 1)).map(({ z }) => z)).toEqual([3, -3]);
});

test.each([
  ["world", 9],
  ["local", 9],
  ["world", 0.9],
  ["local", 0.9],
])("a trail in %s space with life %d is kept while only its tail is in view", async (space, life) => {
  const effect = burstOf(3, { space, life, size: 0.1, velocity: { y: 40 }, trail: { duration: 1 } });
  const { world, run } = await play(effect, { position: { x: 100 }, rotation: { z: 90 } });
  run(1);
  const pointsAt = (x) => {
    const view = { ...flatView(2), view: IDENTITY.with(12, -x) };
    return strips(world.batches(view)[0]).flat().length;
  };
  expect(pointsAt(95)).toBe(strips(world.batches()[0]).flat().length);
  expect([pointsAt(95) > 0, pointsAt(110), pointsAt(50), pointsAt(0)]).toEqual([true, 0, 0, 0]);
});
