import original from "canvas-confetti";
import { confetti } from "sparkdrift/dom";
import { beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { page } from "vitest/browser";
import { box, canvasIn, imageOf, inkOf, manualFrames, poll } from "./page.js";

const [WIDTH, HEIGHT] = [900, 800];
const settle = () => new Promise((resolve) => setTimeout(resolve));

beforeAll(async () => {
  await page.viewport(WIDTH, HEIGHT);
  await confetti({ particleCount: 0 });
});

/** Starts a burst, and gives its canvas with the first frame drawn. */
async function fire(clock, options) {
  const burst = { isDone: false, canvas: null };
  void confetti(options).then(() => (burst.isDone = true));
  onTestFinished(confetti.reset);
  await poll(() => (burst.canvas = canvasIn(document.body))).not.toBe(null);
  await settle();
  clock.tick(0);
  return burst;
}

/** Both libraries draw on `Math.random`. This is Park and Miller's generator, until the test ends. */
function seedRandom(seed) {
  const { random } = Math;
  Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  onTestFinished(() => void (Math.random = random));
}

/** The ink at the 30th tick, and the ticks until the promise resolves. */
async function watch(clock, burst, ticksAFrame) {
  let [ticks, ink] = [0, null];
  while (!burst.isDone && ticks < 1000) {
    clock.tick(ticksAFrame / 60 + 1e-6);
    ticks += ticksAFrame;
    if (ticks === 30) {
      ink = inkOf(burst.canvas);
      // The rest is only timed, which a small canvas makes quick.
      burst.canvas.style.width = burst.canvas.style.height = "8px";
    }
    await (ticksAFrame > 1 ? settle() : Promise.resolve().then().then());
  }
  return { ...ink, ticks };
}

test.each([
  { origin: { y: 0.8 } },
  { spread: 100, startVelocity: 30, decay: 0.92, scalar: 1.4, ticks: 90, origin: { y: 0.7 } },
  {
    angle: 60,
    spread: 55,
    gravity: 0.5,
    drift: 2,
    ticks: 120,
    shapes: ["circle"],
    origin: { x: 0.1, y: 0.9 },
  },
  {
    spread: 360,
    startVelocity: 15,
    decay: 0.94,
    gravity: 2,
    ticks: 60,
    shapes: ["star"],
    origin: { y: 0.4 },
  },
  { spread: 120, startVelocity: 10, decay: 1, gravity: -1, ticks: 60, flat: true, origin: { y: 0.9 } },
])("with %j, the ink, spread, height and duration are within 15% of canvas-confetti's", async (given) => {
  const options = () => structuredClone({ particleCount: 700, ...given });
  seedRandom(1);
  const clock = manualFrames();
  const theirs = {
    isDone: false,
    canvas: Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT }),
  };
  theirs.canvas.getContext("2d", { willReadFrequently: true });
  void original
    .create(theirs.canvas)(options())
    .then(() => (theirs.isDone = true));
  const expected = await watch(clock, theirs, 1);
  const actual = await watch(clock, await fire(clock, options()), 6);
  for (const one of [expected, actual]) one.height = given.origin.y * HEIGHT - one.y;
  for (const name of ["area", "spreadX", "spreadY", "height", "ticks"])
    expect
      .soft(Math.abs(actual[name] / expected[name] - 1), `${name}: ${actual[name]} for ${expected[name]}`)
      .toBeLessThan(0.15);
  expect(Math.abs(actual.x - expected.x)).toBeLessThan(0.25 * expected.spreadX);
  expect(canvasIn(document.body)).toBe(null);
});

const STANDING = { startVelocity: 0, gravity: 0, flat: true, ticks: 1e6, scalar: 3 };

function opaqueColors(canvas) {
  const words = new Uint32Array(imageOf(canvas).data.buffer).filter((word) => word >>> 24 === 255);
  return [...new Set(words)].map((word) => [word & 255, (word >> 8) & 255, (word >> 16) & 255]);
}

test("it starts at a button's centre, with as many pieces as were asked for, in the brand's exact colours", async () => {
  // Two pieces that happened to overlap would blend at their edges.
  seedRandom(1);
  const clock = manualFrames();
  const origin = box(
    "position:fixed;left:400px;top:300px;--brand:#e4002b;color:#0a2540",
    document.body,
    "button",
  );
  const colors = ["var(--brand)", "currentColor", "oklch(0.86644 0.29483 142.495)", "bb0000", 0x123456];
  const flight = { startVelocity: 25, spread: 360, particleCount: 5, scalar: 1, shapes: ["square"] };
  const { canvas } = await fire(clock, { ...STANDING, ...flight, origin, colors });
  const { x, y } = inkOf(canvas);
  expect([x, y]).toEqual([expect.closeTo(430, 0), expect.closeTo(320, 0)]);
  clock.tick(0.1, 2);
  expect(opaqueColors(canvas).sort()).toEqual(
    [
      [228, 0, 43],
      [10, 37, 64],
      [0, 255, 0],
      [187, 0, 0],
      [18, 52, 86],
    ].sort(),
  );
  // Five squares 10 pixels wide, which may overlap a little.
  expect(inkOf(canvas).area / 100).toSatisfy((count) => count > 4.2 && count < 5.1);
});

test.each([
  ["an emoji", { emoji: "■" }, [0, 0, 0]],
  ["text", { shapes: [confetti.shapeFromText({ text: "■", color: "blue" })] }, [0, 0, 255]],
  ["text in a CSS colour", { shapes: [{ text: "■", color: "var(--unset, blue)" }] }, [0, 0, 255]],
  ["a path", { shapes: [confetti.shapeFromPath("M50 50h80v80h-80z")] }, [255, 0, 0]],
  [
    "canvas-confetti's own text",
    { shapes: [original.shapeFromText({ text: "■", color: "blue", scalar: 3 })] },
    [0, 0, 255],
  ],
])("%s is drawn about the origin, and only a path takes the call's colours", async (_, shape, color) => {
  const { canvas } = await fire(manualFrames(), { ...STANDING, particleCount: 1, colors: ["red"], ...shape });
  expect(opaqueColors(canvas)).toEqual([color]);
  const { x, y } = inkOf(canvas);
  expect(Math.hypot(x - WIDTH / 2, y - HEIGHT / 2)).toBeLessThan(12);
});

test("bursts share a canvas, each promise is its own, and reset ends the rest", async () => {
  const clock = manualFrames();
  const [short, long] = [
    await fire(clock, { particleCount: 3, ticks: 6 }),
    await fire(clock, { particleCount: 3 }),
  ];
  clock.tick(0.1, 2);
  await settle();
  expect([short.isDone, long.isDone, document.querySelectorAll("canvas").length]).toEqual([true, false, 1]);
  confetti.reset();
  await settle();
  expect([long.isDone, canvasIn(document.body), clock.pending]).toEqual([true, null, 0]);
});

test("a burst from a modal dialog is above it", async () => {
  const dialog = box("", document.body, "dialog");
  dialog.showModal();
  const { canvas } = await fire(manualFrames(), { ...STANDING, particleCount: 1, origin: dialog });
  expect([canvas.matches(":popover-open"), canvas.clientWidth]).toEqual([true, WIDTH]);
});

test.each([
  [undefined, true],
  [5, false],
])(
  "with the focus in a modal dialog, a zIndex of %s puts a plain burst above it: %s",
  async (zIndex, isAbove) => {
    box("", document.body, "dialog").showModal();
    const { canvas } = await fire(manualFrames(), { ...STANDING, particleCount: 1, zIndex });
    expect(canvas.matches(":popover-open")).toBe(isAbove);
  },
);

test("a burst from a later dialog, in a shadow root, is above that too, and has no backdrop to dim the page", async () => {
  box("", document.head, "style").textContent = "::backdrop { background: black }";
  const clock = manualFrames();
  const [first, host] = [box("", document.body, "dialog"), box()];
  first.showModal();
  const { canvas } = await fire(clock, { particleCount: 1, origin: first });
  const second = box("background:white", host.attachShadow({ mode: "open" }), "dialog");
  box("", second, "slot");
  second.showModal();
  await fire(clock, { ...STANDING, particleCount: 1, colors: ["red"], origin: box("", host) });
  expect(getComputedStyle(canvas, "::backdrop").display).toBe("none");
  const shot = await page.screenshot({ element: second, save: false });
  const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${shot}`)).blob());
  expect(opaqueColors(image)).toContainEqual([255, 0, 0]);
});

test("under CSS zoom it starts at its element, with a pixel for each of the screen's", async () => {
  box("", document.head, "style").textContent = "body { zoom: 2 }";
  const origin = box("position:fixed;left:100px;top:50px");
  const { canvas } = await fire(manualFrames(), { ...STANDING, particleCount: 1, origin });
  expect(inkOf(canvas)).toMatchObject({ x: expect.closeTo(260, 0), y: expect.closeTo(140, 0) });
});

test("a burst is seen after a router has replaced the body during another", async () => {
  const [clock, { body }] = [manualFrames(), document];
  await fire(clock, { particleCount: 1, origin: { y: 9 } });
  body.replaceWith(document.createElement("body"));
  onTestFinished(() => document.body.replaceWith(body));
  const { canvas } = await fire(clock, { ...STANDING, particleCount: 1, origin: { x: "0.25", y: null } });
  expect(inkOf(canvas)).toMatchObject({ x: expect.closeTo(WIDTH / 4, 0), y: expect.closeTo(HEIGHT / 2, 0) });
});

test("it may be a listener itself", async () => {
  const { canvas } = await fire(manualFrames(), new MouseEvent("click"));
  expect(inkOf(canvas).area).toBeGreaterThan(50);
});

test("confetti.create says what to call instead", () =>
  expect(confetti.create).toThrow(/confetti\(options\).*confettiBurst/));

test("a hidden origin means the middle", async () => {
  const { canvas } = await fire(manualFrames(), {
    ...STANDING,
    particleCount: 1,
    origin: box("display:none"),
  });
  expect(inkOf(canvas)).toMatchObject({ x: expect.closeTo(WIDTH / 2, 0), y: expect.closeTo(HEIGHT / 2, 0) });
});

test("under reduced motion it shows nothing, and resolves", async () => {
  const clock = manualFrames();
  vi.stubGlobal("matchMedia", (query) => ({ matches: query.includes("reduce") }));
  await confetti();
  expect([canvasIn(document.body), clock.pending]).toEqual([null, 0]);
});

test.each([
  [{ partcleCount: 1 }, /Did you mean "particleCount"/],
  [{ spread: "wide" }, /spread: expected/],
  [{ colors: ["var(--no)"] }, /colors\[0\].*--no/],
  [{ shapes: ["heart"] }, /shapes\[0\]/],
  [{ shapes: [{ text: undefined }] }, /shapes\[0\]: expected/],
  [
    { shapes: [{ path: "M0 0h9v9z", matrix: new DOMMatrix() }] },
    /shapes\[0\]\.matrix: expected a list of six/,
  ],
  [{ origin: { current: null } }, /origin: expected an element/],
  [{ origin: "#button" }, /origin: expected an element/],
])("%j is refused", (options, message) => expect(confetti(options)).rejects.toThrow(message));
