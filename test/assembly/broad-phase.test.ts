// The world's colliders are found through an index, and a layer's own are all tested. Both must give the same paths.
import { createWorld } from "sparkdrift";
import { expect, test } from "vitest";
import { seeded } from "../import/seeded.js";
import { advance, burstOf, expectNear, play, positions, velocities } from "../playing.js";

function solidsFrom(seed, extent) {
  const random = seeded(seed);
  const between = (low, high) => low + (high - low) * random();
  const vector = (low, high) => ({ x: between(low, high), y: between(low, high), z: between(low, high) });
  const shapes = [
    () => ({ type: "box", size: vector(0, 3) }),
    () => ({ type: "sphere", radius: between(0.1, 1.5) }),
    () => ({ type: "capsule", from: vector(-2, 2), to: vector(-2, 2), radius: between(0.1, 0.6) }),
  ];
  const index = (count) => Math.floor(between(0, count));
  const pose = () => ({ position: vector(-extent, extent), rotation: vector(-180, 180) });
  return { index, pose, shape: () => ({ ...shapes[index(3)](), ...pose() }) };
}

/** Adds, moves, reshapes and removes colliders at random, and gives those that are left. */
function shuffle(world, kept, { index, pose, shape }, changes, material) {
  for (let change = 0; change < changes; change++) {
    const [choice, at] = [kept.length === 0 ? 0 : index(6), index(kept.length)];
    if (choice < 3) {
      const settings = { type: "collider", shape: shape(), ...material };
      kept.push({ settings, behavior: world.addBehavior(settings) });
    } else if (choice === 3) kept.splice(at, 1)[0].behavior.remove();
    else {
      const changed = choice === 4 ? pose() : shape();
      kept[at].behavior.set({ shape: changed });
      kept[at].settings.shape = choice === 4 ? { ...kept[at].settings.shape, ...changed } : changed;
    }
  }
  return kept.map(({ settings }) => ({ ...settings, space: "world" }));
}

const SCENES = [
  [3, "world", 20, 4],
  [3, "world", 200, 10],
  [3, "local", 100, 8],
  [2, "world", 60, 20],
  [2, "local", 200, 40],
];

test.each(SCENES)(
  "in %i dimensions and %s space, after rounds of %i changes, particles stop and bounce as on a layer's own colliders",
  async (dimensions, space, changes, extent) => {
    for (const [seed, material] of [{ response: "stick" }, { bounce: 0.6, friction: 0.2 }].entries()) {
      const world = await createWorld({ seed: 1 });
      const [solids, kept] = [solidsFrom(changes + seed, extent), []];
      const pose = { seed: 1, position: { x: 1 }, rotation: { z: 30 }, scale: { x: -2, y: 2, z: 2 } };
      const cloud = burstOf(300, {
        dimensions,
        space,
        shape: { type: "sphere", radius: extent / 2 },
        spread: 180,
        speed: [1, 5],
        behaviors: [{ type: "gravity", y: -2 }],
      });
      for (let round = 0; round < 3; round++) {
        const own = shuffle(world, kept, solids, changes, material);
        const effects = [cloud, { ...cloud, behaviors: [...cloud.behaviors, ...own] }, cloud];
        const emitters = effects.map((effect, which) =>
          world.play(effect, { ...pose, worldBehaviors: which === 0 }),
        );
        world.update(1e-5);
        const [first, , start] = emitters.map((emitter) => emitter.read());
        advance(world, 0.4, 30);
        // One that is born inside two solids leaves them in the order of their list, which a change may alter.
        const isOutside = (_, index) =>
          ["x", "y", "z", "vx"].every((name) => first[name][index] === start[name][index]);
        const [found, expected, free] = emitters.map((emitter) =>
          positions(emitter.read()).filter(isOutside),
        );
        const deflected = expected.filter((point, index) => Math.abs(point[0] - free[index][0]) > 0.01);
        expect(deflected.length).toBeGreaterThan(5);
        expectNear(found, expected, 5e-3);
        for (const emitter of emitters) emitter.kill();
      }
    }
  },
);

test("among 1,000 boxes, a huge one and some very far away, each drop stops on the highest below it", async () => {
  const random = seeded(1);
  const { world, emitter, run } = await play(
    burstOf(2000, {
      shape: { type: "box", size: { x: 40, z: 40 }, position: { y: 30 } },
      velocity: { y: -100 },
    }),
  );
  const boxes = Array.from({ length: 1000 }, (_, index) => ({
    position: { x: (random() - 0.5) * (index % 100 ? 40 : 1e9), y: 20 * random(), z: (random() - 0.5) * 40 },
    size: { x: 0.2 + 2 * random(), y: random(), z: 0.2 + 2 * random() },
  }));
  boxes.push({ position: { x: 0, y: -501, z: 0 }, size: { x: 1000, y: 1000, z: 1000 } });
  for (const box of boxes)
    world.addBehavior({ type: "collider", shape: { type: "box", ...box }, response: "stick" });
  run(0.5, 30);
  const particles = emitter.read();
  const isOver = ({ position, size }, x, z) =>
    Math.abs(x - position.x) <= size.x / 2 && Math.abs(z - position.z) <= size.z / 2;
  const tops = positions(particles).map(([x, , z]) =>
    Math.max(
      ...boxes.filter((box) => isOver(box, x, z)).map(({ position, size }) => position.y + size.y / 2),
    ),
  );
  expectNear(particles.y, tops, 2e-3);
  expectNear(velocities(particles), Array(6000).fill(0), 0);
});

test("a solid that an expression moves is found where it is", async () => {
  const { world, emitter, run } = await play(
    burstOf(200, { shape: { type: "line", from: {}, to: { x: 10 } } }),
  );
  world.addBehavior({
    type: "collector",
    shape: { type: "sphere", radius: 0.5, position: { x: "time * 5" } },
  });
  for (let x = 0; x < 20; x++)
    world.addBehavior({ type: "collider", shape: { type: "box", position: { x, y: 5 } } });
  world.update(1e-6);
  const before = emitter.read().x;
  run(1);
  // It stands where it is half way through each step.
  expect(emitter.read().x).toEqual(before.filter((x) => x > 5 * (1 - 1 / 120) + 0.5));
});

test("a solid whose size or bounce differs between particles gives each its own", async () => {
  const { world, emitter, run } = await play(
    burstOf(3, { shape: { position: { y: 5 } }, velocity: { y: -10 } }),
  );
  const ball = world.addBehavior({
    type: "collider",
    shape: { type: "sphere", radius: "1 + id" },
    bounce: 0,
  });
  run(1);
  expectNear(emitter.read().y, [1, 2, 3], 1e-4);
  ball.set({ shape: { radius: 1 }, bounce: "id / 2" });
  emitter.seek(1);
  expectNear(emitter.read().y, [1, 1 + 0.6 * 5, 1 + 0.6 * 10], 1e-3);
});
