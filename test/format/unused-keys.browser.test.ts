// A key is called unused just where taking it out changes no pixel.
import * as ready from "sparkdrift/effects";
import { expect, test } from "vitest";
import { unusedKeys } from "../../src/format/unused-keys.js";
import { differing, openRegl, worldOf } from "../drawing/hosts.js";

const mode = (name, more = {}) => ({ render: { mode: name, ...more } });
const ball = { type: "sphere", radius: 14 };
const wall = (more = {}) => ({ behaviors: [{ type: "collider", shape: ball, inside: true, ...more }] });
const pull = (falloff) => ({ behaviors: [{ type: "attractor", strength: 900, radius: 30, falloff }] });
const sheet = { sprite: { texture: "smoke", columns: 2, rows: 2 } };

// The key, its value, a layer in which it is unused, and one in which it is used.
const CASES = [
  ["render.axis", { x: 1 }, mode("stretched"), mode("ribbon")],
  ["render.stretch", 0.5, {}, mode("stretched")],
  ["render.smooth", true, {}, mode("ribbon")],
  ["render.align", "velocity", mode("flat", { axis: { z: 1 } }), mode("mesh")],
  ["render.scale", { x: 2 }, {}, mode("mesh")],
  ["render.turn", { x: 30 }, {}, mode("mesh")],
  ["render.aspect", 2, mode("ribbon"), mode("point")],
  ["render.sort", "oldestInFront", mode("ribbon"), {}],
  ["render.brightness", 0.3, mode("none"), { ...mode("none"), trail: {} }],
  ["sprite.pivot", { x: 0.5 }, mode("mesh"), {}],
  ["sprite.texture", "star", mode("mesh", { mesh: "rock" }), mode("mesh")],
  ["sprite.fps", 30, { ...sheet, ...mode("ribbon") }, sheet],
  ["rotation", 100, mode("stretched"), { ...mode("stretched"), offset: { x: "rotation / 10" } }],
  ["alpha", 0.5, mode("mesh"), mode("mesh", { blend: "alpha" })],
  ["direction", { x: 1 }, { speed: 0 }, {}],
  ["shape.surface", true, { shape: { type: "line", to: { x: 20 } } }, { shape: ball }],
  [
    "emit.bursts.0.interval",
    0.1,
    { emit: { bursts: [{ count: 9 }] } },
    { emit: { bursts: [{ count: 9, cycles: 2 }] } },
  ],
  ["behaviors.0.softening", 5, pull("linear"), pull("inverseSquare")],
  ["behaviors.0.bounce", 1, wall({ response: "stick" }), wall()],
  [
    "behaviors.0.friction",
    1,
    { ...wall({ response: "stick" }), velocity: { x: 20 } },
    { ...wall(), shape: { ...ball, radius: 12 }, velocity: { x: 20 } },
  ],
  ["behaviors.0.energyLoss", 2, wall(), { ...wall(), energy: {} }],
  [
    "velocity.z",
    90,
    { dimensions: 2, velocity: {}, ...mode("stretched") },
    { velocity: {}, ...mode("mesh", { align: "velocity" }) },
  ],
] as const;

async function picture(effect) {
  const world = await worldOf(effect);
  for (let step = 0; step < 5; step++) world.update(0.1);
  return openRegl(world).draw();
}

test.each(CASES)("%s", async (path, value, unused, used) => {
  for (const layer of [unused, used]) {
    const base = {
      emit: { rate: 30 },
      speed: 50,
      size: 8,
      color: ["#f00", "#0ff"],
      render: {},
      sprite: { texture: "square" },
    };
    const without = structuredClone({ ...base, ...layer });
    const given = structuredClone(without);
    const steps = path.split(".");
    const name = steps.pop();
    steps.reduce((owner, step) => owner[step], given)[name] = value;
    const isWarned = unusedKeys(given).some((key) => key.path === path.replace(".0", "[0]"));
    const isSame = differing(await picture(without), await picture(given), 0) === 0;
    expect({ isWarned, isSame }).toEqual({ isWarned: layer === unused, isSame: layer === unused });
  }
});

test("no ready effect has an unused key", () => {
  const effects = Object.entries(ready).filter(([, effect]) => typeof effect === "object");
  expect(effects.length).toBeGreaterThan(30);
  expect(
    effects.flatMap(([name, effect]) => unusedKeys(effect).map(({ path }) => `${name}: ${path}`)),
  ).toEqual([]);
});
