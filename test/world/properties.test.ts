// An emitter's alpha, tint, visible, rateScale and worldBehaviors, as properties and as options of `play`.
import { createWorld } from "sparkdrift";
import { Color } from "three";
import { describe, expect, test } from "vitest";
import { drawn, from, strips } from "../assembly/draw/seeing.js";
import { advance, burstOf, expectNear, fingerprint, play, positions } from "../playing.js";
import { sampler } from "../sampler.js";

const printsOf = (emitter) => sampler.layers.map((_, layer) => fingerprint(emitter.read(layer)));
const rgbaOf = ({ r, g, b, a }) => [r, g, b, a];

/** A sprite with a trail and a light, and a ribbon. All are (1, 0.8, 0.4) at an alpha of 0.5. */
function showpiece(render = {}) {
  const look = { color: "#ffcc66", alpha: 0.5, life: 9, velocity: { y: 1 } };
  return {
    layers: [
      burstOf(1, { ...look, render, trail: { alpha: 1, segments: 2 }, light: { intensity: 2 } }),
      { ...look, emit: { rate: 10 }, render: { mode: "ribbon" } },
    ],
  };
}

/** Each colour in which something of the showpiece at this x is read or drawn, and the colours of its lights. */
function colorsAt(world, emitter, x) {
  const read = [0, 1].map((layer) => rgbaOf(emitter.read(layer)).map((column) => column[0]));
  const [trails, sprites, ribbons] = world.batches(from(20));
  const { count, places, colors } = world.lights;
  const pointsOf = (batch) =>
    strips(batch)
      .flat()
      .filter((point) => point.x === x)
      .map(rgbaOf);
  return {
    read,
    sprites: drawn(sprites, "x").flatMap((own, index) =>
      own === x ? [[..."rgba"].map((name) => drawn(sprites, name)[index])] : [],
    ),
    trails: pointsOf(trails),
    ribbons: pointsOf(ribbons),
    lights: Array.from({ length: count }, (_, index) => index)
      .filter((index) => places[4 * index] === x)
      .map((index) => colors.slice(3 * index, 3 * index + 3)),
  };
}

function expectColor({ lights, ...others }, [r, g, b, a]) {
  for (const colors of Object.values(others)) {
    expect(colors.length).toBeGreaterThan(0);
    expectNear(colors, Array(colors.length).fill([r, g, b, a]), 1e-4);
  }
  expectNear(lights, a > 0 ? [2 * a * r, 2 * a * g, 2 * a * b] : [], 1e-4);
}

describe.each([{}, { sort: true }])("with render %j", (render) => {
  test.each([
    [{ alpha: 0.4 }, [1, 0.8, 0.4, 0.2]],
    [{ alpha: 0 }, [1, 0.8, 0.4, 0]],
    [{ tint: "#3399ff" }, [0.2, 0.48, 0.4, 0.5]],
    [{ tint: 0x3399ff, alpha: 0.5 }, [0.2, 0.48, 0.4, 0.25]],
    [{ tint: new Color(0x3399ff) }, [0.2, 0.48, 0.4, 0.5]],
    [{ tint: "rgb(255 0 255 / 0.2)", alpha: 0.5 }, [1, 0, 0.4, 0.05]],
  ])("%j colours one emitter's living particles, trails, ribbons and lights at once", async (keys, color) => {
    const world = await createWorld({ seed: 1 });
    const [assigned, plain, given] = [{}, {}, keys].map((options, x) =>
      world.play(showpiece(render), { position: { x }, ...options }),
    );
    advance(world, 0.5);
    world.batches();
    Object.assign(assigned, keys);
    expectColor(colorsAt(world, assigned, 0), color);
    expectColor(colorsAt(world, plain, 1), [1, 0.8, 0.4, 0.5]);
    expectColor(colorsAt(world, given, 2), color);
    Object.assign(given, { alpha: 1, tint: "white" });
    expectColor(colorsAt(world, given, 2), [1, 0.8, 0.4, 0.5]);
  });

  test.each([0, 1, 2])("with emitter %i of three invisible, only the others are drawn", async (hidden) => {
    const world = await createWorld({ seed: 1 });
    const emitters = [0, 1, 2].map((x) =>
      world.play(showpiece(render), { position: { x }, visible: x !== hidden }),
    );
    advance(world, 0.5);
    emitters.forEach((emitter, x) => {
      const { read, ...seen } = colorsAt(world, emitter, x);
      if (x === hidden) expect(Object.values(seen).flat()).toEqual([]);
      else expectColor({ read, ...seen }, [1, 0.8, 0.4, 0.5]);
      expect([emitter.visible, emitter.count]).toEqual([x !== hidden, 6]);
    });
    for (const emitter of emitters) emitter.visible = false;
    expect([...world.batches().map(({ count }) => count), world.lights.count]).toEqual([0, 0, 0, 0]);
    emitters[hidden].visible = true;
    expectColor(colorsAt(world, emitters[hidden], hidden), [1, 0.8, 0.4, 0.5]);
  });
});

test("tint and alpha multiply curves, and reach a trail and a light that have colours of their own", async () => {
  const { world, emitter, run } = await play(
    burstOf(1, {
      life: 1,
      velocity: { y: 1 },
      color: { overLife: ["#ff0000", "#0000ff"] },
      alpha: { start: 1, end: 0 },
      trail: { color: "#00ff00", inheritColor: false, alpha: 1 },
      light: { color: "#ffff00" },
    }),
    { tint: "#336699", alpha: 0.5 },
  );
  run(0.25);
  const expected = [0.75 * 0.2, 0, 0.25 * 0.6, 0.75 * 0.5];
  expectNear(rgbaOf(emitter.read()), expected, 1e-5);
  const [trails, sprites] = world.batches();
  const curve = sprites.colorCurve.subarray(sprites.colorCurve.length / 4 - 1);
  expectNear(
    [..."rgba"].map((name, channel) => drawn(sprites, name)[0] * curve[channel]),
    expected,
    1e-5,
  );
  expectNear(rgbaOf(strips(trails)[0][0]), [0, 0.4, 0, 0.375], 1e-5);
  expectNear(world.lights.colors.subarray(0, 3), [0.2 * 0.375, 0.4 * 0.375, 0], 1e-5);
});

test("a child that inherits its parent's colour is tinted once", async () => {
  const parent = burstOf(1, { life: 0.1, subEmitters: [{ on: "death", layer: 1, inheritColor: true }] });
  const { emitter, run } = await play({ layers: [parent, {}] }, { tint: "#336699" });
  run(0.2);
  expectNear(rgbaOf(emitter.read(1)), [0.2, 0.4, 0.6, 1], 1e-6);
});

test("alpha is kept within 0 and 1", async () => {
  const { emitter, run } = await play(burstOf(1), { alpha: 1.2 });
  run(0.1);
  expect([emitter.alpha, emitter.read().a[0]]).toEqual([1, 1]);
  emitter.alpha = -0.2;
  expect([emitter.alpha, emitter.read().a[0]]).toEqual([0, 0]);
});

describe.each([0, 0.25, 3])("a rateScale of %d", (rateScale) => {
  test.each([
    ["a rate", { emit: { rate: 40 } }],
    ["a rate that is an expression", { emit: { rate: "80 * time" } }],
    ["a rate with a curve", { emit: { rate: { start: 80, overDuration: [1, 0] } }, duration: 1 }],
    ["a burst", { emit: { bursts: [{ count: 40 }] } }],
    ["bursts of one", { emit: { bursts: [{ count: 1, cycles: 40, interval: 0.02 }] } }],
    ["births by distance", { emit: { perDistance: 10 } }],
  ])("multiplies %s", async (_, keys) => {
    const effect = { ...keys, life: 9 };
    const { world, emitter } = await play(effect, { rateScale });
    const [assigned, plain] = [world.play(effect), world.play(effect)];
    assigned.rateScale = rateScale;
    world.update(1e-9);
    for (let frame = 1; frame <= 50; frame++) {
      for (const each of [emitter, assigned, plain]) each.moveTo({ x: frame * 0.08 });
      world.update(0.02);
    }
    expect([emitter.count, assigned.count, plain.count]).toEqual([40 * rateScale, 40 * rateScale, 40]);
  });

  test("counts in a prewarm, but not for a call of burst or for children", async () => {
    const parent = {
      emit: { rate: 8 },
      life: 9,
      prewarm: 1,
      subEmitters: [{ on: "birth", layer: 1, count: 2 }],
    };
    const { emitter } = await play({ layers: [parent, { life: 9 }] }, { rateScale });
    emitter.burst(5);
    expect([emitter.read(0).count, emitter.read(1).count]).toEqual([8 * rateScale + 5, 16 * rateScale + 10]);
  });
});

test("after a rateScale of 0 the births go on, evenly spaced, with no backlog", async () => {
  const { emitter, run } = await play({ emit: { rate: 10 }, life: 9 }, { rateScale: 0 });
  run(1);
  expect(emitter.finished).toBe(false);
  emitter.rateScale = 0.5;
  run(1);
  expectNear(emitter.read().age, [0.9, 0.7, 0.5, 0.3, 0.1], 1e-5);
});

describe.each(["world", "local"])("in %s space", (space) => {
  const box = { type: "box", position: { x: 1 } };
  test.each([
    { type: "gravity" },
    { type: "drag" },
    { type: "drag", rate: "1 + x" },
    { type: "attractor", position: { y: 2 } },
    { type: "wander" },
    { type: "speedLimit", max: 0.5 },
    { type: "flock" },
    { type: "fluid" },
    { type: "collider", shape: { type: "plane", normal: { x: -1 }, position: { x: 0.5 } } },
    { type: "collider", shape: box },
    { type: "collider", shape: box, response: "stick" },
    { type: "collider", shape: { type: "sphere", radius: 0.5 }, inside: true },
    { type: "collector", shape: box },
  ])("the option, the property and the layer's key each keep %j off", async (behavior) => {
    const effect = burstOf(9, {
      space,
      shape: { type: "sphere", radius: 0.2 },
      speed: 1,
      velocity: { x: 2 },
    });
    const { world, emitter, run } = await play(effect, { seed: 1 });
    const alone = await play(effect, { seed: 1 });
    world.addBehavior(behavior);
    const exempt = [
      world.play(effect, { seed: 1, worldBehaviors: false }),
      Object.assign(world.play(effect, { seed: 1 }), { worldBehaviors: false }),
      world.play({ ...effect, worldBehaviors: false }, { seed: 1 }),
    ];
    for (const each of [run, alone.run]) each(0.5);
    const untouched = fingerprint(alone.emitter.read());
    expect(exempt.map((each) => fingerprint(each.read()))).toEqual(Array(3).fill(untouched));
    expect(fingerprint(emitter.read())).not.toBe(untouched);
  });
});

test("worldBehaviors acts on the living from the next update, and leaves a layer's own behaviours", async () => {
  const layer = burstOf(1, { behaviors: [{ type: "gravity", x: 2 }] });
  const { world, emitter, run } = await play({ layers: [layer, { ...layer, worldBehaviors: false }] });
  world.addBehavior({ type: "gravity", y: -2 });
  run(1);
  emitter.worldBehaviors = false;
  run(1);
  emitter.worldBehaviors = true;
  run(1);
  expectNear([positions(emitter.read(0)), positions(emitter.read(1))], [9, -1 - 2 - 3, 0, 9, 0, 0], 1e-3);
});

const CHANGED = {
  timeScale: 2,
  alpha: 0.5,
  tint: "red",
  visible: false,
  rateScale: 3,
  worldBehaviors: false,
};
const DEFAULTS = {
  timeScale: 1,
  alpha: 1,
  tint: "#ffffff",
  visible: true,
  rateScale: 1,
  worldBehaviors: true,
};
const propertiesOf = (emitter) =>
  Object.fromEntries(Object.keys(DEFAULTS).map((name) => [name, emitter[name]]));

test("a finished emitter takes the properties, and has them when it is revived", async () => {
  const { world, emitter, run } = await play({ emit: { rate: 10 }, life: 9 });
  expect(propertiesOf(emitter)).toEqual(DEFAULTS);
  world.addBehavior({ type: "gravity" });
  emitter.kill();
  Object.assign(emitter, CHANGED);
  emitter.start();
  run(0.5);
  const { count, y, g, a } = emitter.read();
  expect([count, y[0], g[0], a[0], world.batches()[0].count]).toEqual([30, 0, 0, 0.5, 0]);
  expect(propertiesOf(emitter)).toEqual(CHANGED);
});

test.each([
  ["timeScale", -1, "timeScale: expected a number from 0 to 1000, found -1"],
  ["timeScale", 1001, "timeScale: expected a number from 0 to 1000"],
  ["timeScale", "2", "timeScale: expected a number"],
  ["alpha", NaN, "alpha: expected a number, found NaN"],
  ["alpha", null, "alpha: expected a number"],
  ["tint", "112233", 'Did you mean "#112233"?'],
  ["tint", "oragne", 'Did you mean "orange"?'],
  ["tint", 0x1000000, "tint: expected a whole number from 0x000000 to 0xffffff"],
  ["tint", [1, 0, 0], "tint: expected a colour"],
  ["visible", 0, "visible: expected true or false, found 0"],
  ["rateScale", -1, "rateScale: expected a number from 0 to 1000000"],
  ["rateScale", Infinity, "rateScale: expected a number from 0 to 1000000"],
  ["worldBehaviors", "no", "worldBehaviors: expected true or false"],
])(
  "%s = %j is refused, as a property and as an option, and changes nothing",
  async (name, value, message) => {
    const effect = { emit: { rate: 50 }, speed: 1 };
    const [tried, left] = [await play(effect, CHANGED), await play(effect, CHANGED)];
    expect(() => (tried.emitter[name] = value)).toThrow(message);
    expect(() => tried.world.play(effect, { [name]: value })).toThrow(message);
    expect(propertiesOf(tried.emitter)).toEqual(CHANGED);
    const [after, expected] = [tried, left].map(({ world, emitter, run }) => {
      const next = world.play(effect);
      run(0.2);
      return [world.count, fingerprint(emitter.read()), fingerprint(next.read())];
    });
    expect(after).toEqual(expected);
  },
);

describe("used and then dropped", () => {
  const columnsOf = (world) =>
    world
      .batches()
      .map(({ attributes }) =>
        Object.keys(attributes).filter((name) => typeof attributes[name] !== "number"),
      );

  /** Long enough for the kernel to take back what nothing needs. */
  async function outcome(use, drop) {
    const { world, emitter, run } = await play(sampler, { seed: 4, rateScale: 0.1 });
    run(0.25);
    const used = use(emitter, world);
    world.batches();
    run(0.25);
    drop(emitter, used);
    run(2.5);
    return [printsOf(emitter), columnsOf(world)];
  }

  const never = outcome(
    () => {},
    () => {},
  );

  test.each([
    [
      "alpha, tint and visible",
      (emitter) => Object.assign(emitter, { alpha: 0.3, tint: "red", visible: false }),
      (emitter) => Object.assign(emitter, { alpha: 1, tint: "white", visible: true }),
    ],
    [
      "worldBehaviors in a world without any",
      (emitter) => (emitter.worldBehaviors = false),
      (emitter) => (emitter.worldBehaviors = true),
    ],
    [
      "listeners",
      (emitter) => ["death", "collision", "collect"].map((name) => emitter.on(name, () => {})),
      (_, unsubscribes) => unsubscribes.forEach((unsubscribe) => unsubscribe()),
    ],
    [
      "a mirrored, turned and fast neighbour",
      (_, world) => world.play(sampler, { scale: { x: -2 }, rotation: { y: 40 }, timeScale: 2, tint: "red" }),
      (_, neighbour) => neighbour.kill(),
    ],
    [
      "a sticky box far away",
      (_, world) =>
        world.addBehavior({
          type: "collider",
          shape: { type: "box", position: { x: 99 } },
          response: "stick",
        }),
      (_, behavior) => behavior.remove(),
    ],
    [
      "settings that are taken back before the next update",
      (emitter) => {
        Object.assign(emitter, CHANGED).setScale({ x: -3 });
        emitter.read();
        Object.assign(emitter, { ...DEFAULTS, rateScale: 0.1 }).setScale(1);
      },
      () => {},
    ],
  ])("%s leave the bytes, and the columns to draw, of never having been used", async (_, use, drop) => {
    expect(await outcome(use, drop)).toEqual(await never);
  });

  test("a mirror and a scale stay with the particles that were born with them", async () => {
    const effect = burstOf(1, { rotation: 30, acceleration: { x: 1 } });
    const { emitter, run } = await play(effect, { scale: { x: -2, y: 2, z: 2 } });
    run(1);
    emitter.setScale(1);
    run(3);
    const { x, size, rotation } = emitter.read();
    expectNear([x, size, rotation], [-(4 ** 2), 2, -30], 1e-3);
  });
});
