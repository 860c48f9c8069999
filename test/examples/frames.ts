// A page that draws without end keeps a software rasteriser busy while a test waits. So a test's pages get an animation
// frame only when it asks for one.

import { decode } from "fast-png";

/** Run it in a page before the page's own scripts. */
export function holdFrames() {
  const waiting = new Map();
  let [requests, now, isUnseen] = [0, 0, false];
  window.requestAnimationFrame = (callback) => (waiting.set(++requests, callback), requests);
  window.cancelAnimationFrame = (request) => waiting.delete(request);
  /** Each frame is a tenth of a second after the last. The first `unseen` do all but their WebGL draw calls. */
  window.playFrames = async (count, unseen) => {
    // The page's own observers of size and visibility report in the same task as this one, or before it.
    await new Promise((resolve) =>
      new IntersectionObserver((_, observer) => {
        observer.disconnect();
        setTimeout(resolve);
      }).observe(document.body),
    );
    for (let frame = 0; frame < count; frame++) {
      now += 100;
      isUnseen = frame < unseen;
      for (const [request, callback] of Array.from(waiting)) if (waiting.delete(request)) callback(now);
    }
    isUnseen = false;
  };

  // The rasteriser compiles each shader at its first draw call, which is most of what a page costs.
  function spareDraws(prototype) {
    for (const name of Object.keys(prototype).filter((key) => /^draw(Arrays|Elements)/.test(key))) {
      const draw = prototype[name];
      prototype[name] = function (...values) {
        if (!isUnseen) draw.apply(this, values);
      };
    }
  }
  for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) spareDraws(prototype);
  let hasInstancing = false;

  // So that a still can be read in a frame that does not draw it.
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (type, options) {
    if (type !== "webgl") return getContext.call(this, type, options);
    const gl = getContext.call(this, type, { ...options, preserveDrawingBuffer: true });
    const instancing = !hasInstancing && gl?.getExtension("ANGLE_instanced_arrays");
    if (instancing) spareDraws(Object.getPrototypeOf(instancing));
    hasInstancing ||= Boolean(instancing);
    return gl;
  };
}

/**
 * Run it in a page before the page's own scripts. A game prepares a WebGPU pipeline for each target that it might draw
 * to, and the rasteriser takes a third of a second for each. This makes only those that are used.
 */
export function deferPipelines() {
  // three reuses its descriptors.
  function copy(value) {
    if (Array.isArray(value)) return value.map(copy);
    if (typeof value !== "object" || value === null || Symbol.toStringTag in value) return value;
    return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, copy(member)]));
  }
  GPUDevice.prototype.createRenderPipelineAsync = async function (given) {
    const descriptor = copy(given);
    let pipeline;
    return { make: () => (pipeline ??= this.createRenderPipeline(descriptor)) };
  };
  const { setPipeline } = GPURenderPassEncoder.prototype;
  GPURenderPassEncoder.prototype.setPipeline = function (pipeline) {
    setPipeline.call(this, pipeline.make?.() ?? pipeline);
  };
}

/** For frames whose pixels do not matter. */
export function playFrames(page, count = 1) {
  return page.evaluate((frames) => window.playFrames(frames, frames), count);
}

/**
 * A canvas in the last of some frames. `drawn` is the share of its pixels that differ from its commonest, and `bounds` are their
 * left, top, right and bottom, as shares of its sides. `hash` is of all its pixels.
 */
export function look(page, selector = "canvas", frames = 1) {
  return page
    .locator(selector)
    .first()
    .evaluate(async (canvas, count) => {
      await window.playFrames(count, count - 1);
      const { width, height } = canvas;
      const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
      context.drawImage(canvas, 0, 0);
      const pixels = new Uint32Array(context.getImageData(0, 0, width, height).data.buffer);
      const counts = new Map();
      let [hash, most, commonest] = [0, 0, 0];
      for (const pixel of pixels) {
        counts.set(pixel, (counts.get(pixel) ?? 0) + 1);
        if (counts.get(pixel) > most) [most, commonest] = [most + 1, pixel];
        hash = Math.imul(hash ^ pixel, 0x01000193) + (hash >>> 15);
      }
      let [left, top, right, bottom] = [1, 1, 0, 0];
      pixels.forEach((pixel, at) => {
        if (pixel === commonest) return;
        const [x, y] = [(at % width) / width, Math.floor(at / width) / height];
        [left, top, right, bottom] = [
          Math.min(left, x),
          Math.min(top, y),
          Math.max(right, x),
          Math.max(bottom, y),
        ];
      });
      return { drawn: 1 - most / pixels.length, bounds: [left, top, right, bottom], hash, width };
    }, frames);
}

/**
 * A 2D canvas in the last of some frames. Gives a function that lists the pixels, as RGBA, in a rectangle of the
 * viewport, or all of them.
 */
export async function capture(page, selector, frames = 1) {
  const [url, box] = await page.locator(selector).evaluate(async (canvas, count) => {
    await window.playFrames(count, count - 1);
    return [canvas.toDataURL(), canvas.getBoundingClientRect().toJSON()];
  }, frames);
  const { width, data } = decode(Buffer.from(url.split(",")[1], "base64"));
  const scaled = (length) => Math.round((length * width) / box.width);
  return (area = box) => {
    const pixels = [];
    for (let y = scaled(area.y - box.y); y < scaled(area.y + area.height - box.y); y++)
      for (let x = scaled(area.x - box.x); x < scaled(area.x + area.width - box.x); x++)
        pixels.push(data.subarray(4 * (y * width + x), 4 * (y * width + x + 1)));
    return pixels;
  };
}

/** A canvas over its CSS background, in the next frame, without what lies over it. Gives each pixel's RGB. */
export async function screenshot(page) {
  await page.locator("canvas").evaluate(async ({ style }) => {
    const [, src] = style.backgroundImage.match(/^url\("(.*)"\)$/) ?? [];
    if (src) await Object.assign(new Image(), { src }).decode();
    await window.playFrames(1, 0);
  });
  const clip = await page.locator("canvas").boundingBox();
  const png = await page.screenshot({ clip, style: "canvas ~ * { visibility: hidden }" });
  const { width, height, channels, data } = decode(png);
  return Array.from({ length: width * height }, (_, at) => data.subarray(channels * at, channels * at + 3));
}
