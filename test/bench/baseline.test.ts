import { expect, test } from "vitest";
import { createObjectBaseline } from "../../bench/baseline/objects.js";
import { createTypedBaseline } from "../../bench/baseline/typed.js";
import { advance, deviation, expectNear, mean, play } from "../playing.js";
import { scenes } from "../sampler.js";

test.each(["fountain", "fields"])("both baselines simulate the same %s as the kernel", async (scene) => {
  const { emitter, run } = await play({ ...scenes[scene], emit: { rate: 10_000 } });
  const [typed, objects] = [createTypedBaseline(scene, 10_000), createObjectBaseline(scene, 10_000)];
  run(4);
  for (const baseline of [typed, objects]) advance(baseline, 4);
  const kernel = emitter.read();
  // The turbulence of a baseline has another phase, which carries the cloud another way across the floor.
  const [names, tolerance] =
    scene === "fields" ? [["y", "age", "frame"], 0.1] : [["x", "y", "z", "age"], 0.03];
  for (const name of names) {
    const spread = deviation(kernel[name]);
    for (const values of [
      typed[name].subarray(0, typed.count),
      objects.particles.map((particle) => particle[name]),
    ]) {
      expectNear([mean(values), deviation(values)], [mean(kernel[name]), spread], tolerance * spread);
      expect(Math.abs(values.length / kernel.count - 1)).toBeLessThan(0.03);
    }
  }
});
