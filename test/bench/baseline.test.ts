import { expect, test } from "vitest";
import { createCrowdBaseline } from "../../bench/baseline/crowds.js";
import { createSnowBaseline } from "../../bench/baseline/snow.js";
import { customEffect } from "../../bench/custom.js";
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

test.each([
  ["snow", "x", createSnowBaseline(3000)],
  ["flock", "y", createCrowdBaseline("flock", 3000)],
  ["fluid", "y", createCrowdBaseline("fluid", 3000)],
])("the baseline of %s spreads its %s as the kernel does", async (scene, name, baseline) => {
  const { emitter, run } = await play(customEffect(scene, 3000));
  run(4);
  advance(baseline, 4);
  const kernel = emitter.read()[name];
  expectNear(
    [mean(baseline[name]), deviation(baseline[name])],
    [mean(kernel), deviation(kernel)],
    0.15 * deviation(kernel),
  );
});

test("the attractor as expressions moves particles as the built-in does", async () => {
  const [formula, builtIn] = [
    await play(customEffect("attractorExpression", 99)),
    await play(customEffect("attractor", 99)),
  ];
  // At this rate the built-in needs no finer steps near its centre.
  for (const { run } of [formula, builtIn]) run(1, 480);
  expectNear(formula.emitter.read().x, builtIn.emitter.read().x, 1e-4);
});
