// Each hover and click mode, beside the real particles.js and tsParticles.
import { expect, onTestFinished, test, vi } from "vitest";
import { aligned, both, classic, differences, dots } from "./particles-comparison.js";

const POINTER = { x: 100, y: -50 };
const hovering = (mode, options = {}) => ({
  events: { onHover: { enable: true, mode } },
  modes: { [mode]: options },
});
const clicking = (mode, options = {}) => ({
  events: { onClick: { enable: true, mode } },
  modes: { [mode]: options },
});
const clickingClassic = (mode, options, particles = {}) =>
  classic(
    { number: { value: 300, density: { enable: false } }, ...particles },
    { onhover: { enable: false }, onclick: { enable: true, mode } },
    { [mode]: options },
  );
/** All at one velocity, so that a particle differs from its twin only by what the mode does. */
const RIGHTWARD = { direction: "right", straight: true, speed: 4 };
const alike = (interactivity, move = RIGHTWARD) => dots({ size: { value: 5 }, move }, { interactivity });

// prettier-ignore
test.each(Object.entries({
  "bubble in particles.js": classic({}, { onhover: { enable: true, mode: "bubble" } }),
  "a bubble that shrinks in particles.js": classic({}, { onhover: { enable: true, mode: "bubble" } }, { bubble: { distance: 600, size: 0, opacity: 0 } }),
  "bubble": dots({}, { interactivity: hovering("bubble", { distance: 600, size: 40, opacity: 1, color: "#ff8000" }) }),
  "a bubble that shrinks": dots({}, { interactivity: hovering("bubble", { distance: 600, size: 1, opacity: 0.1 }) }),
  "slow": dots({}, { interactivity: hovering("slow", { radius: 500 }) }),
  "parallax": dots({}, { interactivity: hovering("parallax", { force: 10, smooth: 30 }) }),
  "trail": dots({ number: { value: 0 } }, { interactivity: hovering("trail", { delay: 0.02, quantity: 4 }) }),
}))("the hover mode %s acts as in its library", async (_name, config) => {
  expect(await differences(config, { pointer: POINTER, frames: [2, 20] })).toEqual([]);
});

// prettier-ignore
test.each(Object.entries({
  "repulse in particles.js": classic({ move: { speed: 0 } }, { onhover: { enable: true, mode: "repulse" } }),
  "repulse": dots({ move: { speed: 0 } }, { interactivity: hovering("repulse", { distance: 250, factor: 20 }) }),
  "repulse, without a move": dots({ move: { enable: false } }, { interactivity: hovering("repulse", { distance: 250, speed: 0.1, maxSpeed: 8 }) }),
  "attract": dots({ move: { speed: 0 } }, { interactivity: hovering("attract", { distance: 250, speed: 3 }) }),
}))("the hover mode %s moves each particle as its library does", async (_name, config) => {
  const systems = await aligned(config);
  const starts = systems[1].read();
  for (const system of systems) system.point(POINTER);
  for (let frame = 0; frame < 3; frame++) for (const system of systems) system.step();
  const [wanted, got] = systems.map((system) => system.read());
  const away = (a, b) => a.map((p, at) => Math.hypot(p.x - b[at].x, p.y - b[at].y));
  expect(away(wanted, starts).filter((distance) => distance > 3).length).toBeGreaterThan(20);
  expect(away(wanted, got).filter((distance) => distance > 0.5).length).toBeLessThan(2);
});

/** Twins, after the pointer has come and maybe clicked. `run` takes frames, and the libraries' timers follow them. */
async function twins(config, clicks = false) {
  const systems = await aligned(config);
  vi.useFakeTimers({ toFake: ["setTimeout", "performance", "Date"] });
  onTestFinished(() => void vi.useRealTimers());
  const starts = systems[1].read();
  for (const system of systems) system.point(POINTER);
  if (clicks) for (const system of systems) await system.click();
  function run(frames) {
    for (let frame = 0; frame < frames; frame++) {
      vi.advanceTimersByTime(1000 / 60);
      for (const system of systems) system.step();
    }
    return systems.map((system) => system.read());
  }
  return { systems, starts, run };
}

const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

// prettier-ignore
test.each([
  ["a click's repulse in particles.js", clickingClassic("repulse", { distance: 240, duration: 0.29 }, { move: RIGHTWARD }), true],
  ["a click's repulse", alike(clicking("repulse", { distance: 240, duration: 0.29, speed: 2 })), true],
  ["a click's attract", alike(clicking("attract", { distance: 250, duration: 0.29, speed: 3 })), true],
  ["the hover mode slow", alike(hovering("slow", { radius: 300, factor: 2 })), false],
  ["the hover mode bounce", alike(hovering("bounce", { distance: 250 })), false],
])("%s takes each particle within a tenth of where its library does", async (_name, config, clicks) => {
  const { starts, run } = await twins(config, clicks);
  let frames = 0;
  for (const more of [12, 18]) {
    const [wanted, got] = run(more);
    frames += more;
    // Away from the sides, and from the pointer, where the libraries' steps of a frame overshoot.
    const pairs = starts.flatMap((start, at) =>
      distance(start, POINTER) > 80 && distance(start, POINTER) < 300 && Math.abs(start.y) < 250
        ? { effect: distance(wanted[at], { x: start.x + 2 * frames, y: start.y }), error: distance(wanted[at], got[at]) }
        : [],
    );
    expect(pairs.filter(({ effect }) => effect > 10).length).toBeGreaterThan(20);
    // Near the edge of the reach, it may take hold of a particle one frame apart, which is 6 pixels.
    expect(pairs.filter(({ effect, error }) => error > 6 + effect / 10)).toEqual([]);
  }
});

// prettier-ignore
test.each(Object.entries({
  "in particles.js": clickingClassic("bubble", { distance: 300, duration: 0.29, size: 40, opacity: 1 }, { size: { value: 5 }, move: { speed: 0 } }),
  "in tsParticles": alike(clicking("bubble", { distance: 300, duration: 0.29, size: 40, opacity: 1, color: "#ff8000" }), { speed: 0 }),
  "that fades": alike(clicking("bubble", { distance: 300, duration: 0.29, size: 1, opacity: 0 }), { speed: 0 }),
}))("a click's bubble %s swells each particle, and ends, as its library's does", async (_name, config) => {
  const { run } = await twins(config, true);
  for (const [moment, frames] of [6, 9, 9, 20].entries()) {
    const [wanted, got] = run(frames);
    if (moment < 2) expect(wanted.filter(({ size }) => Math.abs(size - 10) > 2).length).toBeGreaterThan(50);
    // particles.js stops within a frame of the end.
    for (const [name, tolerance] of Object.entries({ size: moment < 3 ? 0.5 : 4, a: 0.03, g: 0.01 }))
      expect(got.filter((p, at) => !(Math.abs(p[name] - wanted[at][name]) < tolerance)), name).toEqual([]);
  }
});

test.each([
  [
    "particles.js",
    classic(
      { move: { speed: 0 } },
      { onhover: { enable: true, mode: "grab" } },
      { grab: { distance: 200, line_linked: { opacity: 0.7 } } },
    ),
  ],
  [
    "tsParticles",
    {
      ...dots(
        { move: { speed: 0 }, links: { width: 2 } },
        { interactivity: hovering("grab", { distance: 200, links: { opacity: 0.7 } }) },
      ),
      hdr: false,
    },
  ],
])("the lines of grab are as strong as in %s", async (_name, config) => {
  const { systems, run } = await twins(config);
  run(2);
  const [wanted, got] = systems.map((system) => system.ink());
  expect(wanted).toBeGreaterThan(5);
  expect(got / wanted).toBeCloseTo(1, 2);
});

// prettier-ignore
test.each([
  ["push in particles.js", clickingClassic("push", { particles_nb: 7 }, { move: { speed: 0 } }), 307],
  ["remove in particles.js", clickingClassic("remove", { particles_nb: 7 }, { move: { speed: 0 } }), 293],
  ["push", alike(clicking("push", { quantity: 7 }), { speed: 0 }), 307],
  ["remove", alike(clicking("remove", { quantity: 7 }), { speed: 0 }), 293],
  ["push at a limit", dots({ number: { value: 300, limit: { value: 303 } }, move: { speed: 0 } }, { interactivity: clicking("push", { quantity: 7 }) }), 303],
])("a click's %s leaves the same particles as its library's", async (_name, config, count) => {
  const [wanted, got] = (await twins(config, true)).run(2);
  expect([wanted.length, got.length]).toEqual([count, count]);
  expect(got.filter((p) => !wanted.some((twin) => distance(p, twin) < 0.01))).toEqual([]);
});

test("a click removes its quantity after many particles have left by themselves", async () => {
  const move = { enable: true, speed: 40, direction: "right", straight: true, outModes: "destroy" };
  const config = dots(
    { number: { value: 300 }, move },
    { interactivity: clicking("remove", { quantity: 40 }) },
  );
  const [, ours] = await both(config);
  ours.point(POINTER);
  do ours.step();
  while (ours.emitter.count > 150);
  const before = ours.emitter.count;
  ours.click();
  ours.emitter.timeScale = 1e-6;
  ours.step();
  expect(ours.emitter.count).toBe(before - 40);
});

test("a click's emitter gives as many particles as tsParticles's, and as far", async () => {
  const emitter = { startCount: 30, life: { count: 1, duration: 0.35 }, rate: { delay: 0.1, quantity: 40 } };
  const config = dots({ number: { value: 0 } }, { interactivity: clicking("emitters", emitter) });
  expect(await differences(config, { pointer: POINTER, clicks: true, frames: [2, 9, 30] })).toEqual([]);
  const [wanted, got] = (await twins(config, true)).run(30);
  expect([wanted.length, got.length]).toEqual([30 + 4 * 40, 30 + 4 * 40]);
});

test("a click's pause stops all motion until the next", async () => {
  const [, ours] = await both(alike(clicking("pause")));
  ours.point(POINTER);
  ours.step();
  const steps = [0, 1].map(() => {
    const [{ x }] = ours.read();
    ours.click();
    ours.step();
    return ours.read()[0].x - x;
  });
  expect(steps).toEqual([0, expect.closeTo(4 / 2, 3)]);
});

test("a trail with pauseOnStop is laid only where the pointer moves, as in tsParticles", async () => {
  const trail = hovering("trail", { delay: 0.005, quantity: 3, pauseOnStop: true });
  const { systems, run } = await twins(
    dots({ number: { value: 0 }, move: { speed: 0 } }, { interactivity: trail }),
  );
  for (let frame = 0; frame < 20; frame++) {
    for (const system of systems) system.point({ x: 200 + 10 * frame, y: 100 });
    run(1);
  }
  const [wanted, got] = run(20);
  expect([wanted.length, got.length]).toEqual([60, 60]);
  for (const { x, y } of got) expect([x >= 199.9 && x <= 390.1, y]).toEqual([true, expect.closeTo(100)]);
});
