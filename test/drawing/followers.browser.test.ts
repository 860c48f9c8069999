import { Container } from "pixi.js";
import { ParticleView as PixiView } from "sparkdrift/pixi";
import { ParticleView as ThreeView } from "sparkdrift/three";
import { Object3D } from "three";
import { describe, expect, test } from "vitest";
import { expectNear, play } from "../playing.js";

const trail = { emit: { rate: 600, perDistance: 2 }, life: 9, inheritVelocity: 1 };

const GAPS = {
  stop: [(emitter) => emitter.stop(), (emitter) => emitter.start()],
  pause: [(emitter) => emitter.pause(), (emitter) => emitter.resume()],
  timeScale: [(emitter) => (emitter.timeScale = 0), (emitter) => (emitter.timeScale = 1)],
  "world's timeScale": [(_, world) => (world.timeScale = 0), (_, world) => (world.timeScale = 1)],
};

describe.each([
  ["three.js", ThreeView, Object3D],
  ["Pixi", PixiView, Container],
])("in %s", (_, View, Target) => {
  async function following(effect) {
    const playing = await play(effect);
    const body = new Target();
    new View(playing.world).follow(playing.emitter, body);
    return { ...playing, body };
  }

  test.each([30, 60, 144])("a body with physics at 60 Hz gives 8 to 12 for 10 at %i Hz", async (hz) => {
    const { world, emitter, body } = await following({ ...trail, life: 0.4 });
    for (let frame = 1; frame <= hz / 2; frame++) {
      body.position.x = Math.floor((frame * 60) / hz) / 6;
      world.update(1 / hz);
    }
    const { vx } = emitter.read();
    expect(vx.length).toBeGreaterThan(200);
    expectNear(vx, Array(vx.length).fill(10), 2);
  });

  test.each(Object.keys(GAPS).flatMap((name) => [30, 60, 144].map((hz) => [name, hz])))(
    "a body that is put elsewhere during a %s leaves no strays at %i Hz",
    async (name, hz) => {
      const { world, emitter, body, run } = await following(trail);
      run(0.1, hz);
      GAPS[name][0](emitter, world);
      run(0.1, hz);
      body.position.x = 100;
      GAPS[name][1](emitter, world);
      run(0.1, hz);
      expect([...new Set(emitter.read().x), ...new Set(emitter.read().vx)]).toEqual([0, 100, 0]);
    },
  );

  test("a prewarm is where the body is at the first update, and at a start from the pool", async () => {
    const { world, emitter, body } = await following({ ...trail, prewarm: 0.1 });
    body.position.x = 100;
    world.update(0.01);
    expect([...new Set(emitter.read().x)]).toEqual([100]);
    emitter.kill();
    const { born } = world.stats;
    body.position.x = 200;
    emitter.start();
    world.update(0.01);
    expect([...new Set(emitter.read().x), world.stats.born - born]).toEqual([200, 66]);
  });
});
