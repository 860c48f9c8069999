// Runs the real particles.js and tsParticles in Node, frame by frame, on canvases that draw nothing.
import { tsParticles, setRandom } from "@tsparticles/engine";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { runInNewContext } from "node:vm";
import { loadFull } from "tsparticles";
import { seeded } from "./seeded.js";
import { forVersion4 } from "./version-4.js";

const require = createRequire(import.meta.url);
const fileOf = (name) => readFileSync(require.resolve(name), "utf8");

/** Its ES modules lack the extensions that Node needs. */
export const CONFIGS = require("@tsparticles/configs").default;
export const DEMO = JSON.parse(fileOf("particles.js/demo/particles.json"));
export const VIEW = { width: 1280, height: 720 };

const nothing = () => {};
const contextOf = (own = {}) => new Proxy(own, { get: (target, key) => target[key] ?? nothing });
const fromCentre = ({ x, y }) => ({ x: x - VIEW.width / 2, y: VIEW.height / 2 - y });
const fromCorner = ({ x, y }) => ({ x: x + VIEW.width / 2, y: VIEW.height / 2 - y });

export function realParticlesJs(config) {
  const listeners = {};
  let ink = 0;
  const context = contextOf({
    stroke: () => (ink += parseFloat(context.strokeStyle.split(",")[3]) * context.lineWidth),
  });
  // prettier-ignore
  const canvas = {
    offsetWidth: VIEW.width, offsetHeight: VIEW.height, style: {}, getContext: () => context,
    addEventListener: (type, listener) => (listeners[type] = listener),
  };
  const parent = { getElementsByClassName: () => [], appendChild: (child) => child };
  const document = { getElementById: () => parent, createElement: () => canvas, querySelector: () => canvas };
  // prettier-ignore
  const window = {
    document, random: seeded(1), text: JSON.stringify(config), addEventListener: nothing, requestAnimationFrame: nothing,
    cancelAnimationFrame: nothing, 
    // Through to the test's own, which may become fake.
    setTimeout: (...given) => setTimeout(...given), Date: function () { return new Date(); },
  };
  const start = 'particlesJS("box", JSON.parse(text)); pJSDom[0].pJS';
  const pJS = runInNewContext(
    `var window = this; Math.random = random; ${fileOf("particles.js")}; ${start}`,
    window,
  );
  return {
    step: () => ((ink = 0), pJS.fn.particlesUpdate()),
    read: () =>
      pJS.particles.array.map((p) => ({
        id: p,
        ...fromCentre(p),
        size: 2 * (p.radius_bubble ?? p.radius),
        ...Object.fromEntries([..."rgb"].map((name) => [name, p.color.rgb[name] / 255])),
        a: Math.min(p.opacity_bubble ?? p.opacity, 1),
      })),
    point: (point) => listeners.mousemove({ offsetX: fromCorner(point).x, offsetY: fromCorner(point).y }),
    click: () => listeners.click(),
    place: (points) => pJS.particles.array.forEach((p, at) => Object.assign(p, fromCorner(points[at]))),
    /** The sum of each line's alpha times its width, in the last frame. */
    ink: () => ink,
  };
}

class OffscreenCanvas {
  width = VIEW.width;
  height = VIEW.height;
  /** The sum of each line's alpha times its width. */
  ink = 0;
  context = contextOf({
    stroke: () => (this.ink += parseFloat(this.context.strokeStyle.split(",")[3]) * this.context.lineWidth),
  });
  getContext = () => this.context;
}

// prettier-ignore
Object.assign(globalThis, {
  OffscreenCanvas, HTMLElement: Symbol, devicePixelRatio: 1, requestAnimationFrame: nothing, cancelAnimationFrame: nothing,
  addEventListener: nothing, removeEventListener: nothing, document: contextOf({ fonts: contextOf() }),
});
await loadFull(tsParticles);

function rgbOf({ h, s, l }) {
  const amplitude = (s / 100) * Math.min(l / 100, 1 - l / 100);
  const channel = (n) => {
    const k = (n + h / 30) % 12;
    return l / 100 - amplitude * Math.max(-1, Math.min(k - 3, 9 - k, 1));
  };
  return { r: channel(0), g: channel(8), b: channel(4) };
}

export async function realTsParticles(config) {
  setRandom(seeded(1));
  const canvas = new OffscreenCanvas();
  const container = await tsParticles.load({
    id: "box",
    element: canvas,
    options: { ...forVersion4(config), delay: 0 },
  });
  const all = () => container.particles.filter(() => true);
  const { interactionManager } = container.plugins.find((plugin) => plugin.interactionManager);
  const { interactivityData } = interactionManager;
  return {
    options: container.actualOptions,
    step: () => ((canvas.ink = 0), container.particles.update({ value: 1000 / 60 + 1e-9, factor: 1 })),
    read: () =>
      all().map((p) => ({
        id: p.id,
        ...fromCentre(p.getPosition()),
        size: p.spawning ? 0 : 2 * p.getRadius() * (1 - p.zIndexFactor) ** p.options.zIndex.sizeRate,
        ...(p.getFillColor() && rgbOf(p.getFillColor())),
        a: Math.min(p.getOpacity().opacity, 1),
      })),
    point(point) {
      interactivityData.status = "pointermove";
      Object.assign(interactivityData.mouse, { position: fromCorner(point), inside: true });
    },
    async click() {
      const { mouse } = interactivityData;
      Object.assign(mouse, { clickPosition: { ...mouse.position }, clickTime: performance.now() });
      const { mode } = config.interactivity.events.onClick;
      const added =
        mode === "emitters" && new Promise((done) => tsParticles.addEventListener("emitterCreated", done));
      interactionManager.handleClickMode(mode);
      await added;
      // It is put in place a few promises later.
      await new Promise(setImmediate);
    },
    place: (points) => all().forEach((p, at) => Object.assign(p.position, fromCorner(points[at]))),
    ink: () =>
      all().reduce(
        (sum, p) =>
          sum + (p.links ?? []).reduce((own, link) => own + link.opacity, 0) * p.options.links.width,
        canvas.ink,
      ),
  };
}
