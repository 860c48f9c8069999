import { getHeapSpaceStatistics } from "node:v8";
import { Color as ThreeColor } from "three";
import { expect, test } from "vitest";
import { SceneFrame } from "../../src/regl/atmosphere.js";
import { expectNear } from "../playing.js";
import { PixiColor } from "../world/pixi-classes.js";

const used = () =>
  getHeapSpaceStatistics().find(({ space_name }) => space_name === "new_space").space_used_size;

test.each([
  ["a name", "darkorange"],
  ["rgb()", "rgb(255 140 0)"],
  ["a number", 0xff8c00],
  ["three's Color", new ThreeColor(0xff8c00)],
  ["Pixi's Color", new PixiColor(0xff8c00)],
])("a frame's fog and lighting take %s, and allocate nothing once they are optimised", async (_, color) => {
  const [frame, fog, lighting] = [new SceneFrame(), { color, far: 9 }, { ambient: color, sun: color }];
  const calls = 2000;
  function bytesForEachCall() {
    const before = used();
    for (let call = 0; call < calls; call++) frame.setAtmosphere(fog, lighting);
    // A collection in between makes the difference negative.
    return Math.abs(used() - before) / calls;
  }
  // The smallest object has 12 bytes, and the measuring itself allocates a few kilobytes.
  await expect.poll(bytesForEachCall, { interval: 1, timeout: 20_000 }).toBeLessThan(4);
  for (const rgb of [frame.fog.color, frame.lighting.ambient, frame.lighting.sun])
    expectNear(rgb, [1, 140 / 255, 0], 2e-5);
});
