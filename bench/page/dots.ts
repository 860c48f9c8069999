// The same linked dots in Sparkdrift and in tsParticles, and the time that each takes in its animation frames.
import { tsParticles } from "@tsparticles/engine";
import { attach } from "sparkdrift/dom";
import { loadFull } from "tsparticles";

export interface DotsResult {
  particles: number;
  /** Medians, in milliseconds: all of a frame's callbacks, and those without `drawImage`. */
  frame: number;
  withoutCopy: number;
}

const COUNT = 2000;
/** CSS pixels. */
const [WIDTH, HEIGHT, DISTANCE, RADIUS] = [1280, 720, 60, 2];
const [WARM_UP, FRAMES] = [20, 31];

/** Each starts the dots, and gives a function that counts them. */
const ENGINES = {
  async Sparkdrift(element: HTMLElement) {
    const { emitter } = await attach(element, {
      dimensions: 2,
      emit: { bursts: [{ count: COUNT }] },
      shape: { type: "view" },
      life: "forever",
      size: 2 * RADIUS,
      color: "#000000",
      direction: { x: 1 },
      spread: 180,
      speed: 30,
      sprite: { texture: "circle" },
      links: { distance: DISTANCE, width: 1, color: "#000000", alpha: 0.4 },
      behaviors: [{ type: "edges", response: "bounce" }],
    });
    return () => emitter.count;
  },
  async tsParticles(element: HTMLElement) {
    await loadFull(tsParticles);
    const particles = {
      number: { value: COUNT },
      size: { value: RADIUS },
      paint: { fill: { enable: true, color: { value: "#000000" } } },
      move: { enable: true, speed: 1, outModes: "bounce" as const },
      links: { enable: true, distance: DISTANCE, width: 1, color: "#000000", opacity: 0.4 },
    };
    const options = { fullScreen: false, fpsLimit: 1000, particles };
    const container = await tsParticles.load({ element, options });
    return () => container?.particles.count ?? 0;
  },
};

export type EngineName = keyof typeof ENGINES;

const median = (times: number[]): number => times.sort((a, b) => a - b)[times.length >> 1];

/** For a fresh page. */
export async function measure(name: EngineName): Promise<DotsResult> {
  const element = document.body.appendChild(document.createElement("div"));
  element.style.cssText = `position:fixed;left:0;top:0;width:${WIDTH}px;height:${HEIGHT}px`;
  const request = requestAnimationFrame.bind(window);
  const { drawImage } = CanvasRenderingContext2D.prototype;
  const spent = { frame: 0, copy: 0 };
  const time = (part: keyof typeof spent, call: () => void): void => {
    const start = performance.now();
    call();
    spent[part] += performance.now() - start;
  };
  window.requestAnimationFrame = (callback) => request((now) => time("frame", () => callback(now)));
  CanvasRenderingContext2D.prototype.drawImage = function (...args: unknown[]) {
    time("copy", () => Reflect.apply(drawImage, this, args));
  };

  const count = await ENGINES[name](element);
  const samples: (typeof spent)[] = [];
  while (samples.length < WARM_UP + FRAMES) {
    spent.frame = spent.copy = 0;
    await new Promise(request);
    samples.push({ ...spent });
  }
  const steady = samples.slice(WARM_UP);
  return {
    particles: count(),
    frame: median(steady.map(({ frame }) => frame)),
    withoutCopy: median(steady.map(({ frame, copy }) => frame - copy)),
  };
}
