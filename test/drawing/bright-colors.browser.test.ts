// A batch's r, g and b may pass 1, as if the style had a brightness.
import { describe, expect, test } from "vitest";
import { batch, expectPixel, ribbon } from "../regl/scene.js";
import { differing, facing, FACING_FORMS, openBatches, BACK_ENDS } from "./hosts.js";

describe.each(BACK_ENDS)("%s", (_, open) => {
  test.each(Object.keys(FACING_FORMS))(
    "a %s adds colour × alpha, and a negative channel adds nothing",
    async (form) => {
      const { draw } = await openBatches(open);
      const backdrop = batch({ size: 64, r: 0, g: 0, b: 0.4 });
      const glow = facing(form, { r: [3], g: 1.5, b: [-2], a: 0.125 }, { blend: "additive" });
      // A blended cube shows its front and its back.
      const alpha = form === "mesh" ? 0.25 : 0.125;
      expectPixel(draw(backdrop, glow).at(1, -2), [255 * 3 * alpha, 255 * 1.5 * alpha, 102]);
    },
  );

  test("so does a ribbon's vertex colour", async () => {
    const { draw } = await openBatches(open);
    const strip = ribbon([[20, -20].map((y) => [0, y])], 20, { blend: "additive" });
    for (let at = 0; at < strip.vertices.length; at += 10) strip.vertices.set([3, 1.5, -2, 0.25], at + 4);
    expectPixel(draw(batch({ size: 64, r: 0, g: 0, b: 0.4 }), strip).at(0, 0), [191, 96, 102]);
  });

  test("with the blend alpha, it covers as much as it is bright", async () => {
    const { draw } = await openBatches(open);
    const image = draw(batch({ size: 64, r: 0, g: 0 }), batch({ r: [3], g: 0, b: 0, a: 0.25 }));
    expectPixel(image.at(0, 0), [255 * 0.75, 0, 255 * (1 - 0.75)]);
  });

  test("alpha is clamped to 0..1", async () => {
    const { draw } = await openBatches(open);
    const particles = batch({ x: [-8, 8], r: 0.4, g: 0, b: 0, a: [2, -1] }, { blend: "additive" });
    const image = draw(batch({ size: 64, r: 0.2, g: 0, b: 0 }), particles);
    expectPixel(image.at(-8, 0), [255 * 0.6]);
    expectPixel(image.at(8, 0), [255 * 0.2]);
  });

  test.each(["alpha", "additive", "screen", "multiply", "opaque", { src: "dstColor", dst: "one" }])(
    "with the blend %j and a colour curve, it has the pixels of that brightness",
    async (blend) => {
      const { draw } = await openBatches(open);
      const backdrop = batch({ size: 64, r: 0.2, g: 0.4, b: 0.4 });
      const colorCurve = Float32Array.of(0.5, 1, 1, 1, 0.5, 1, 1, 1);
      const glow = (scale: number, brightness: number) =>
        batch(
          { z: 1, size: 40, r: [scale], g: 0.125 * scale, b: 0.5 * scale, a: 0.5 },
          { blend, brightness, colorCurve, texture: "soft" },
        );
      const image = draw(backdrop, glow(4, 1));
      expect(differing(image, draw(backdrop, glow(1, 4)), 0)).toBe(0);
      expect(differing(image, draw(backdrop, glow(1, 1)), 8)).toBeGreaterThan(150);
    },
  );
});
