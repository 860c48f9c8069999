import { afterimage } from "sparkdrift/filters";
import { createStage } from "sparkdrift/regl";
import { afterEach, expect, test, vi } from "vitest";
import { cells } from "./scene.js";
import { addCanvas, countResources, dot, open, wall } from "./staging.js";

afterEach(() => void vi.restoreAllMocks());

/** Counts the listeners and observers that have been added and not removed since this call. */
function countListeners() {
  const spies = [
    [EventTarget.prototype, "addEventListener", "removeEventListener"],
    [ResizeObserver.prototype, "observe", "disconnect"],
    [IntersectionObserver.prototype, "observe", "disconnect"],
  ].map(([owner, ...names]) => names.map((name) => vi.spyOn(owner, name).mock));
  return () => spies.map(([added, removed]) => added.calls.length - removed.calls.length);
}

test("after 1,000 effects, GL objects and listeners are back at their first count", async () => {
  const { stage, gl } = await open({}, addCanvas("width: 8px; height: 8px"));
  const [held, listeners] = [countResources(gl), countListeners()];
  stage.textures.set("red", cells(["#f00"], 1, 2));
  function playOne(index: number) {
    const effect = stage.world.load({ ...dot(1, "red"), speed: 1, alpha: { overLife: [1, index / 1000] } });
    stage.play(effect);
    stage.world.update(0.01);
    stage.render();
    const playing = held();
    stage.world.unload(effect);
    return playing;
  }
  const playing = playOne(0);
  stage.render();
  const first = held();
  expect(playing.Buffer > first.Buffer && playing.Texture > first.Texture).toBe(true);
  for (let index = 0; index < 1000; index++) playOne(index);
  stage.render();
  expect([held(), listeners()]).toEqual([first, [0, 0, 0]]);
});

test("20 stages on one canvas leave nothing, and the next one draws", async () => {
  const canvas = addCanvas("width: 8px; height: 8px");
  const gl = canvas.getContext("webgl", { antialias: false })!;
  const [held, listeners] = [countResources(gl), countListeners()];
  const nothing = held();
  const filter = afterimage();
  for (let index = 0; index < 20; index++) {
    const stage = await createStage(canvas);
    // Compiling is slow in software, so only some have all there is to leak.
    if (index % 10 === 0) {
      stage.filters.push(filter);
      stage.add(wall());
      stage.play({ ...dot(1), render: { softness: 1 } });
    }
    stage.world.update(0.01);
    stage.render();
    expect(held().Buffer).toBeGreaterThan(0);
    stage.dispose();
  }
  await expect.poll(() => [held(), listeners()]).toEqual([nothing, [0, 0, 0]]);
  const { stage, capture } = await open({}, canvas);
  stage.play(dot(2));
  expect(capture().measure().sum).toBe(4);
});
