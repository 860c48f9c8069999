import { createWorld, withText } from "sparkdrift";
import { confettiBurst, floatingEmoji, headline, linkedDots, snowfall, sparkles } from "sparkdrift/effects";
import { describe, expect, onTestFinished, test } from "vitest";
import { advance, highest, lowest, share } from "../playing.js";

async function inBox(effect, width, height) {
  const world = await createWorld({ seed: 1 });
  onTestFinished(() => world.dispose());
  world.viewport = { width, height };
  return { world, emitter: world.play(effect), run: (seconds) => advance(world, seconds, 30) };
}

describe.each([
  [200, 60],
  [320, 568],
  [1440, 500],
])("in a box of %i by %i", (width, height) => {
  test.each([
    ["confettiBurst", confettiBurst, "paper"],
    ["floatingEmoji", floatingEmoji, "emoji"],
    ["linkedDots", linkedDots, "dots"],
    ["snowfall", snowfall, "flakes"],
    ["sparkles", sparkles, "stars"],
  ])("%s spreads over it, and keeps within it", async (_, effect, layer) => {
    const { emitter, run } = await inBox(effect, width, height);
    run(0.7);
    const { x, y } = emitter.read(layer);
    expect(highest(x) - lowest(x)).toBeGreaterThan(0.65 * width);
    expect(highest(y) - lowest(y)).toBeGreaterThan(0.5 * height);
    const isInside = (_x, at) => Math.abs(x[at]) < width / 2 + 15 && Math.abs(y[at]) < height / 2 + 15;
    expect(share(x, isInside)).toBeGreaterThan(0.9);
  });

  test("the headline fits, rests, scatters from the pointer, and returns", async () => {
    const { world, emitter, run } = await inBox(headline, width, height);
    run(5);
    const home = emitter.read();
    const fill = Math.max(highest(home.x) / (0.44 * width), highest(home.y) / (0.3 * height));
    expect([world.isIdle, fill]).toEqual([true, expect.closeTo(1, 1)]);
    const farthest = () => {
      const { x, y } = emitter.read();
      return highest(x.map((_, at) => Math.hypot(x[at] - home.x[at], y[at] - home.y[at])));
    };
    world.viewport.pointer = { x: 0, y: 0 };
    run(0.5);
    expect(farthest()).toBeGreaterThan(20);
    world.viewport.pointer = null;
    run(5);
    expect([world.isIdle, farthest() < 0.1]).toEqual([true, true]);
  });
});

test("snow lies on the bottom edge and on a world's collider, and falls when that goes", async () => {
  const { world, emitter, run } = await inBox(snowfall, 400, 300);
  const shape = { type: "box", size: { x: 160, y: 40 } } as const;
  const button = world.addBehavior({ type: "collider", shape, bounce: 0.2, friction: 0.8 });
  run(15);
  const lyingAt = (level) => {
    const { y, vy } = emitter.read("flakes");
    return y.filter((_, at) => Math.abs(y[at] - level) < 0.5 && Math.abs(vy[at]) < 1).length;
  };
  // Mounds are over 20 pixels wide, so these cover the button.
  expect(lyingAt(20)).toBeGreaterThan(160 / 20);
  expect(lyingAt(-150)).toBeGreaterThan(400 / 20);
  button.remove();
  run(1);
  expect(lyingAt(20)).toBe(0);
});

test("withText changes a copy's words or emoji, and refuses what it cannot change", async () => {
  const worded = withText(headline, "Hi", "50px serif");
  expect(worded.layers[0].shape).toEqual({ ...headline.layers[0].shape, text: "Hi", font: "50px serif" });
  expect(headline.layers[0].shape.text).toBe("Hello");
  const { emitter } = await inBox(withText(floatingEmoji, "👩‍🚀 🇫🇷👍🏽"), 800, 600);
  expect(new Set(emitter.read().frame)).toEqual(new Set([0, 1, 2]));
  expect(() => withText(floatingEmoji, "Hi")).toThrow(/expected emoji for this effect, found "Hi"/);
  expect(() => withText(snowfall, "Hi")).toThrow(/neither a text shape nor emoji/);
  expect(() => withText(headline, 5)).toThrow(/expected a string, found 5/);
});
