import { expect, onTestFinished, vi } from "vitest";

/** One square that stays, in the middle. */
export const square = (more = {}) => ({
  dimensions: 2,
  emit: { bursts: [{ count: 1 }] },
  life: "forever",
  size: 20,
  color: "#ff0000",
  sprite: { texture: "square" },
  ...more,
});

/** An element in the document, until the test ends. */
export function box(css = "", parent = document.body, tag = "div") {
  const element = parent.appendChild(document.createElement(tag));
  element.style.cssText = `width:60px;height:40px;${css}`;
  onTestFinished(() => element.remove());
  return element;
}

/** Waits for frames whose times differ. On a busy machine two may have one time, and nothing is born between them. */
export async function frames(count = 2) {
  const times = new Set();
  while (times.size < count) times.add(await new Promise(requestAnimationFrame));
}

export const canvasIn = (element) => (element.shadowRoot ?? element).querySelector("canvas");

export function imageOf(canvas) {
  const context = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d", {
    willReadFrequently: true,
  });
  context.drawImage(canvas, 0, 0);
  return context.getImageData(0, 0, canvas.width, canvas.height);
}

/** In the middle by default. */
export function pixelOf(element, x?, y?) {
  const { width, height, data } = imageOf(canvasIn(element));
  const at = 4 * ((y ?? height >> 1) * width + (x ?? width >> 1));
  return Array.from(data.subarray(at, at + 4));
}

/** The sum of a canvas's alpha in pixels, and its mean place and standard deviation. */
export function inkOf(canvas) {
  const { width, data } = imageOf(canvas);
  let [area, x, y, xx, yy] = [0, 0, 0, 0, 0];
  for (let at = 0; at < data.length / 4; at++) {
    const alpha = data[4 * at + 3] / 255;
    if (alpha === 0) continue;
    const [across, down] = [(at % width) + 0.5, Math.floor(at / width) + 0.5];
    area += alpha;
    x += alpha * across;
    y += alpha * down;
    xx += alpha * across * across;
    yy += alpha * down * down;
  }
  [x, y] = [x / area, y / area];
  return { area, x, y, spreadX: Math.sqrt(xx / area - x * x), spreadY: Math.sqrt(yy / area - y * y) };
}

/** It never goes back between tests: canvas-confetti skips frames until the time is past that of its last. */
let now = 0;

/** Takes over animation frames until the test ends. `tick` runs one, that many seconds after the last. */
export function manualFrames() {
  let callbacks = new Map();
  let id = 1e6;
  now = Math.max(now, performance.now());
  vi.stubGlobal("requestAnimationFrame", (callback) => (callbacks.set(++id, callback), id));
  vi.stubGlobal("cancelAnimationFrame", (request) => callbacks.delete(request));
  onTestFinished(() => void vi.unstubAllGlobals());
  return {
    get pending() {
      return callbacks.size;
    },
    tick(seconds, times = 1) {
      for (let time = 0; time < times; time++) {
        const due = [...callbacks.values()];
        callbacks = new Map();
        now += 1000 * seconds;
        for (const callback of due) callback(now);
      }
    },
  };
}

export const poll = (read) => expect.poll(read, { timeout: 30_000, interval: 10 });
