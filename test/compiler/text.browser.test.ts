import fontUrl from "@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?url";
import { createWorld } from "sparkdrift";
import { expect, onTestFinished, test, vi } from "vitest";
import { burstOf, expectNear, highest, lowest, newborn, play, share } from "../playing.js";

function measure(text, font) {
  const pen = Object.assign(new OffscreenCanvas(400, 400).getContext("2d"), { font });
  const ink = pen.measureText(text);
  return { pen, ink, width: ink.actualBoundingBoxLeft + ink.actualBoundingBoxRight };
}

test("text is filled where a canvas draws it, upright", async () => {
  const font = "bold 200px sans-serif";
  const { pen, ink, width } = measure("FL", font);
  const height = ink.actualBoundingBoxAscent + ink.actualBoundingBoxDescent;
  pen.fillText(
    "FL",
    200 - width / 2 + ink.actualBoundingBoxLeft,
    200 - height / 2 + ink.actualBoundingBoxAscent,
  );
  const { data } = pen.getImageData(0, 0, 400, 400);
  const { x, y } = await newborn(1000, { shape: { type: "text", text: "FL", font } });
  const alphas = x.map((at, i) => data[4 * (400 * Math.floor(200 - y[i]) + Math.floor(200 + at)) + 3]);
  expect(share(alphas, (alpha) => alpha > 0)).toBeGreaterThan(0.96);
  const inkLeft = data.reduce((sum, alpha, at) => sum + ((at >> 2) % 400 < 200 ? alpha : 0), 0);
  expectNear(
    share(x, (at) => at < 0),
    inkLeft / data.reduce((sum, alpha) => sum + alpha),
    0.015,
  );
});

test("lines are a lineHeight apart, and aligned", async () => {
  const shape = { type: "text", text: "HHH\nH", font: "100px sans-serif", lineHeight: 2, align: "right" };
  const { x, y } = await newborn(4000, { shape });
  const [upper, lower] = [1, -1].map((side) => (values) => values.filter((_, i) => y[i] * side > 0));
  expectNear([highest(upper(y)) - highest(lower(y)), highest(upper(x)) - highest(lower(x))], [200, 0], 1.5);
  expectNear(lower(x).length, 1000, 40);
});

test("a font that a canvas cannot parse is refused", async () => {
  const world = await createWorld();
  expect(() => world.load({ shape: { type: "text", font: "heavy 20px serif" } })).toThrow(
    "is not a CSS font",
  );
});

test("a headline takes its web font when that has loaded", async () => {
  const face = new FontFace("Late", `url(${fontUrl})`);
  document.fonts.add(face);
  onTestFinished(() => document.fonts.delete(face));
  const shape = { type: "text", text: "HiiiiiH", font: "100px Late, monospace" };
  const { world, emitter, run } = await play(burstOf(3000, { shape }));
  const width = () => (run(0.02), highest(emitter.read().x) - lowest(emitter.read().x));
  expectNear(width(), measure(shape.text, "100px monospace").width, 3);
  const wake = (world.onWake = vi.fn());
  await face.loaded;
  await expect.poll(() => wake).toHaveBeenCalled();
  expectNear(width(), measure(shape.text, shape.font).width, 3);
  expect(emitter.count).toBe(3000);
});
