import { createWorld, defineBehavior, EffectError } from "sparkdrift";
import { expect, test, vi } from "vitest";
import { burstOf, expectNear, play } from "../playing.js";

const grow = defineBehavior("grow", {
  settings: {
    rate: { type: "number", default: 1, min: 0 },
    from: 2,
    axis: { type: "vector", default: { y: 1 } },
  },
  attributes: { travelled: 10 },
  onSpawn({ size, vy }, { start, end }, { from, axis }) {
    size.fill(from, start, end);
    vy.fill(axis.y, start, end);
  },
  onUpdate({ size, travelled, vy, dt }, { start, end }, { rate }) {
    for (let i = start; i < end; i++) {
      size[i] += rate * dt[i];
      travelled[i] += vy[i] * dt[i];
    }
  },
});

test.each([10, 144])(
  "hooks get their settings and each particle's own dt, while the pool grows, at %i Hz",
  async (hz) => {
    const effect = JSON.parse(
      JSON.stringify({
        emit: { rate: 9000 },
        life: 9,
        behaviors: [grow.use({ rate: 3 }), { type: "drag", rate: 0 }],
        offset: { x: "travelled" },
      }),
    );
    const { emitter, run } = await play(effect, {}, { behaviors: [grow] });
    run(1, hz);
    emitter.pause();
    run(1, hz);
    const { age, size, x, y, travelled } = emitter.read();
    expect(age.length).toBe(9000);
    expectNear(
      [size, y, travelled, x],
      [age.map((t) => 2 + 3 * t), age, age.map((t) => 10 + t), travelled],
      1e-4,
    );
  },
);

test("each hook is called once in a step, however many particles, emitters and sub-emitters there are", async () => {
  const ranges = { onSpawn: [], onUpdate: [] };
  const hooks = Object.fromEntries(
    Object.keys(ranges).map((name) => [name, (_, { start, end }) => ranges[name].push([start, end])]),
  );
  const effect = {
    layers: [
      { emit: { rate: 60_000 }, behaviors: [{ type: "spy" }] },
      { emit: { rate: 60 }, subEmitters: [{ on: "birth", layer: 0 }] },
    ],
  };
  const { world, run } = await play(effect, {}, { behaviors: [defineBehavior("spy", hooks)] });
  world.play(effect);
  run(2 / 60);
  expect(ranges).toEqual({
    onSpawn: [
      [0, 2002],
      [0, 2002],
    ],
    onUpdate: [
      [0, 2002],
      [0, 4004],
    ],
  });
});

test("a hook kills by setting life, and what it leaves out of range is not drawn so", async () => {
  const onUpdate = ({ id, life, r, size }, { start, end }) => {
    for (let i = start; i < end; i++) [life[i], r[i], size[i]] = [id[i] % 2 ? 0 : 9, 5, NaN];
  };
  const { emitter, run } = await play(
    burstOf(4, { behaviors: [{ type: "cull" }] }),
    {},
    { behaviors: [defineBehavior("cull", { onUpdate })] },
  );
  run(0.1);
  const { id, r, size } = emitter.read();
  expect([...id, ...r, ...size]).toEqual([0, 2, 1, 1, 0, 0]);
});

test("what a hook throws comes out of update after a whole step, and a hook cannot use the world", async () => {
  const onUpdate = vi.fn().mockImplementationOnce(() => world.play({}));
  const { world, emitter } = await play(
    burstOf(3, { velocity: { x: 1 }, behaviors: [{ type: "bad" }] }),
    {},
    { behaviors: [defineBehavior("bad", { onUpdate })] },
  );
  expect(() => world.update(0.1)).toThrow(/runs inside a step/);
  world.update(0.1);
  expectNear(emitter.read().x, [0.2, 0.2, 0.2], 1e-6);
});

test.each([
  [{ type: "grow", rat: 1 }, 'layers[0].behaviors[0].rat: unknown key for "grow". Did you mean "rate"?'],
  [{ type: "grow", rate: -1 }, "layers[0].behaviors[0].rate: expected a number ≥ 0, found -1"],
  [{ type: "grow", from: "2" }, "expected a number"],
  [{ type: "swarm" }, /unknown behaviour "swarm".*createWorld\(\{ behaviors \}\)/],
])("the file's %j is checked like any behaviour", async (behavior, message) => {
  const world = await createWorld({ behaviors: [grow] });
  expect(() => world.load({ layers: [{ behaviors: [behavior] }] })).toThrow(EffectError);
  expect(() => world.load({ layers: [{ behaviors: [behavior] }] })).toThrow(message);
});

test.each([
  [() => defineBehavior("gravity", {}), /built-in/],
  [() => defineBehavior("a", { onupdate() {} }), /Did you mean "onUpdate"/],
  [() => defineBehavior("a", { onSpawn: 1 }), /expected a function/],
  [() => defineBehavior("a", { settings: { n: { type: "numbr" } } }), /settings\.n\.type.*"number"/],
  [() => defineBehavior("a", { settings: { n: { type: "color", default: 1 } } }), /settings\.n\.default/],
  [() => createWorld({ behaviors: [grow, grow] }), /another of type "grow"/],
  [() => createWorld({ behaviors: [{ type: "a" }] }), /defineBehavior/],
])("%s is refused", (call, message) => expect((async () => call())()).rejects.toThrow(message));

test("an animation goes on from the frame that onSpawn sets", async () => {
  const third = defineBehavior("third", {
    onSpawn: ({ frame }, { start, end }) => void frame.fill(3, start, end),
  });
  const { emitter, run } = await play(
    burstOf(1, { sprite: { columns: 8, fps: 2 }, behaviors: [third.use()] }),
    {},
    { behaviors: [third] },
  );
  run(1);
  expect(emitter.read().frame[0]).toBe(5);
});

test("a script named buoyancy takes the place of the built-in force in its world's effects", async () => {
  const buoyancy = defineBehavior("buoyancy", {
    settings: { level: 0 },
    onUpdate: ({ y }, { start, end }, { level }) => void y.fill(level, start, end),
  });
  const effect = burstOf(1, { behaviors: [buoyancy.use({ level: -3 })] });
  const { emitter, run } = await play(effect, {}, { behaviors: [buoyancy] });
  run(1);
  expect([...emitter.read().y, ...emitter.read().vy]).toEqual([-3, 0]);
});
