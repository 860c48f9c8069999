import { describe, expect, test } from "vitest";
import { burstOf, expectNear, play } from "../../playing.js";
import { from, strips } from "./seeing.js";

const corners = ({ min, max }) => [min, max].map(({ x, y, z }) => [x, y, z]);
const WEDGE = { positions: [0, 0, 0, 6, 0, 0, 0, 1, 0] };

/** Each has a particle of size 1 at the origin, or one that passes it, and is drawn at least this far along x. */
const FORMS = {
  "a turned square": [{ rotation: 45, sprite: { texture: "square" } }, Math.SQRT1_2],
  "a long sprite": [{ rotation: 90, render: { aspect: 8 } }, 4],
  "a stretched sprite": [
    { velocity: { x: 20 }, shape: { position: { x: -10 } }, render: { mode: "stretched", stretch: 0.5 } },
    -5,
  ],
  "a mesh": [{ render: { mode: "mesh", mesh: WEDGE } }, 6],
  "an offset": [{ offset: { x: 7 } }, 7.5],
  "a trail": [{ velocity: { x: -20 }, shape: { position: { x: 10 } }, trail: { duration: 1 } }, 10],
  "a draining trail": [
    { life: 0.4, velocity: { x: -20 }, shape: { position: { x: 10 } }, trail: { duration: 1 } },
    10,
  ],
};

describe.each(Object.entries(FORMS))("%s", (_, [keys, reach]) => {
  test.each(["world", "local"])("is within the bounds, in %s space", async (space) => {
    const { emitter, run } = await play(burstOf(1, { size: 1, space, ...keys }), {
      position: { x: 3 },
      scale: 2,
    });
    run(0.5);
    const { min, max } = emitter.bounds();
    const furthest = reach > 0 ? max.x - 3 : 3 - min.x;
    expect(furthest).toBeGreaterThanOrEqual(2 * Math.abs(reach) - 1e-4);
    expect(furthest).toBeLessThan(2 * Math.abs(reach) + 3);
  });

  test("is drawn while only its tip is in view, and not when it is far outside", async () => {
    // The view is 2 wide at z = 0.
    const tipAt = async (x) => {
      const { world, run } = await play(burstOf(1, { size: 1, ...keys }), {
        position: { x: Math.sign(reach) * x - reach },
      });
      run(0.5);
      return world.batches(from(1)).filter(({ visible }) => visible).length;
    };
    expect(await tipAt(-0.95)).toBeGreaterThan(0);
    expect(await tipAt(-500)).toBe(0);
  });
});

test("the bounds hold every point of a ribbon and of its trails, with their widths", async () => {
  const effect = {
    emit: { rate: 50 },
    life: [0.2, 0.6],
    speed: [2, 9],
    size: [0.1, 2],
    render: { mode: "ribbon" },
  };
  const { world, emitter, run } = await play(
    { ...effect, trail: { width: [3, 1] } },
    {},
    { fixedStep: 0.05 },
  );
  for (let frame = 0; frame < 20; frame++) {
    run(0.13);
    const [low, high] = corners(emitter.bounds());
    for (const { x, y, z, width } of world.batches().flatMap(strips).flat())
      [x, y, z].forEach((at, axis) => {
        expect(at - width / 2).toBeGreaterThanOrEqual(low[axis] - 1e-4);
        expect(at + width / 2).toBeLessThanOrEqual(high[axis] + 1e-4);
      });
  }
});

test("a round particle's bounds are its size wide", async () => {
  const { emitter, run } = await play(burstOf(1, { size: 2 }));
  run(0.1);
  expectNear(corners(emitter.bounds()), [-1, -1, -1, 1, 1, 1], 1e-6);
});
