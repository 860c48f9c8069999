// Configs on a page, through `attach`, and their shapes beside the real libraries' pixels.
import { tsParticles } from "@tsparticles/engine";
// oxlint-disable-next-line import/default -- Vite gives the text of the file.
import classicSource from "particles.js/particles.js?raw";
import { attach } from "sparkdrift/dom";
import { importEffect } from "sparkdrift/import";
import { loadFull } from "tsparticles";
import { expect, onTestFinished, test } from "vitest";
import { box, canvasIn, frames, imageOf, inkOf, poll } from "../dom/page.js";
import { forVersion4 } from "./version-4.js";

const SIDE = "width:100px;height:100px";
await loadFull(tsParticles);
// Its script is not strict, so it cannot be a module.
document.head.append(Object.assign(document.createElement("script"), { text: classicSource }));

async function attached(config, css = SIDE) {
  const element = box(css);
  const attachment = await attach(element, config);
  onTestFinished(() => attachment.dispose());
  await frames();
  return { element, emitter: attachment.emitter };
}

/** The share of the original's ink that is missing, misplaced or of another colour, once their centres meet. */
function mismatch(original, imported) {
  const [a, b] = [original, imported].map(inkOf);
  const moved = new OffscreenCanvas(100, 100);
  moved.getContext("2d").drawImage(imported, a.x - b.x, a.y - b.y);
  const [wanted, got] = [original, moved].map((canvas) => imageOf(canvas).data);
  const ink = (data, at) => (at % 4 === 3 ? data[at] : (data[at] * data[at | 3]) / 255);
  expect(a.area).toBeGreaterThan(150);
  return (
    wanted.reduce((sum, _, at) => sum + Math.abs(ink(wanted, at) - ink(got, at)), 0) /
    wanted.reduce((sum, _, at) => sum + ink(wanted, at), 0)
  );
}

// prettier-ignore
test.each(Object.entries({
  "a square": { shape: { type: "square" } },
  "a turned triangle": { shape: { type: "triangle" }, rotate: { value: 20 } },
  "a hexagon with a stroke": { shape: { type: "polygon", options: { polygon: { sides: 6 } } }, stroke: { width: 6, color: "#0000ff" } },
  "a star": { shape: { type: "star" } },
}))("tsParticles draws the same picture of %s", async (_name, keys) => {
  const particles = { color: { value: "#ff8000" }, size: { value: 20 }, ...keys };
  const config = { fullScreen: false, hdr: false, particles, emitters: { position: { x: 50, y: 50 }, startCount: 1, rate: { quantity: 0 } } };
  const canvas = new OffscreenCanvas(100, 100);
  const container = await tsParticles.load({ element: canvas, options: forVersion4(config) });
  onTestFinished(() => container.destroy());
  const { element } = await attached(config);
  await expect.poll(() => inkOf(canvas).area).toBeGreaterThan(0);
  expect(mismatch(canvas, canvasIn(element))).toBeLessThan(0.1);
});

/** Twice as wide as it is high, red on the left and blue on the right. */
function banner() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 64, height: 32 });
  const context = canvas.getContext("2d");
  for (const [at, color] of ["red", "blue"].entries()) {
    context.fillStyle = color;
    context.fillRect(32 * at, 0, 32, 32);
  }
  return canvas.toDataURL();
}

// prettier-ignore
test.each([
  ...["edge", "triangle", "polygon", "star"].map((type) => [type, { type }, 1]),
  ["translucent polygon", { type: "polygon" }, 0.4],
  ["stroke", { type: "circle", stroke: { width: 8, color: "#0000ff" } }, 0.4],
  ["image", { type: "image", image: { src: banner(), width: 64, height: 32 } }, 1],
  ["stretched image", { type: "image", image: { src: banner() } }, 1],
])(
  "particles.js draws the same picture of its %s",
  async (name, shape, opacity) => {
    const particles = {
      number: { value: 1, density: { enable: false } },
      size: { value: 15 },
      shape,
      opacity: { value: opacity },
      move: { enable: false },
      line_linked: { enable: false },
    };
    const original = Object.assign(box(SIDE), { id: name.replace(" ", "-") });
    window.particlesJS(original.id, { particles });
    const { pJS } = window.pJSDom.at(-1);
    await poll(() => pJS.particles.array.length).toBe(1);
    Object.assign(pJS.particles.array[0], { x: 50, y: 50 });
    pJS.fn.particlesDraw();
    const { effect } = await importEffect({ particles });
    const { element } = await attached({ ...effect, layers: [{ ...effect.layers[0], shape: {} }] });
    await poll(() => inkOf(canvasIn(element)).area).toBeGreaterThan(0);
    expect(mismatch(canvasIn(original), canvasIn(element))).toBeLessThan(0.12);
  },
);

test("a tilt of 90° shears a circle as tsParticles does, by one width to either side", async () => {
  const particles = { size: { value: 20 }, tilt: { enable: true, value: 90 } };
  const emitters = { position: { x: 50, y: 50 }, startCount: 1, rate: { quantity: 0 } };
  const { area, spreadX, spreadY } = inkOf(canvasIn((await attached({ particles, emitters })).element));
  // A disc's standard deviation is half its radius.
  for (const ratio of [area / (400 * Math.PI), spreadX / (10 * Math.SQRT2), spreadY / 10])
    expect(ratio).toBeCloseTo(1, 1);
});

test("letters are drawn in the particle's colour", async () => {
  const particles = {
    color: "#00ff00",
    size: { value: 30 },
    shape: { type: "text", options: { text: { value: ["<", "&"] } } },
  };
  const { element } = await attached({
    particles,
    emitters: { position: { x: 50, y: 50 }, startCount: 1, rate: { quantity: 0 } },
  });
  await expect.poll(() => inkOf(canvasIn(element)).area).toSatisfy((area) => area > 100 && area < 1500);
  expect(imageOf(canvasIn(element)).data.join()).toContain("0,255,0,255");
});

const clicking = (mode, number = { value: 5 }) => ({
  background: { color: "#102030" },
  particles: { number },
  interactivity: { events: { onClick: { enable: true, mode } }, modes: { push: { quantity: 3 } } },
});

function click(element, x, y) {
  const { left, top } = element.getBoundingClientRect();
  element.dispatchEvent(new MouseEvent("click", { clientX: left + x, clientY: top + y }));
}

test("the canvas takes the background, and a click in the box adds particles where it was", async () => {
  const { element, emitter } = await attached(clicking("push"));
  expect(getComputedStyle(canvasIn(element)).backgroundColor).toBe("rgb(16, 32, 48)");
  click(element, 140, 20);
  click(element, 70, 20);
  const { count, x, y } = emitter.read();
  expect(count).toBe(8);
  for (const at of [5, 6, 7]) expect(Math.hypot(x[at] - 20, y[at] - 30)).toBeLessThan(1.5);
});

test("a click may remove the oldest", async () => {
  const { element, emitter } = await attached(clicking("remove"));
  click(element, 50, 50);
  await expect.poll(() => [...emitter.read().id]).toEqual([2, 3, 4]);
});

test("a density holds as the box changes", async () => {
  const { element, emitter } = await attached(
    clicking("push", { value: 10, density: { enable: true, width: 100, height: 100 } }),
  );
  expect(emitter.count).toBe(10);
  for (const width of [200, 50]) {
    element.style.width = `${width}px`;
    await expect.poll(() => emitter.count).toBe(width / 10);
  }
});
