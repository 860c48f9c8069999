import { attach } from "sparkdrift/dom";
import { campfire, galaxy, hit2d, slash } from "sparkdrift/effects";
import { createStage } from "sparkdrift/regl";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { pageDevice } from "../../src/dom/device.js";
import { box, canvasIn, frames, imageOf, inkOf, manualFrames, pixelOf, poll, square } from "./page.js";

const RED = [255, 0, 0, 255];
const CLEAR = [0, 0, 0, 0];

afterEach(() => void vi.restoreAllMocks());

test("it plays in CSS pixels from the centre, behind the content, and out of the way of clicks and readers", async () => {
  const element = box("background:blue");
  const label = box("width:10px;height:10px", element);
  await attach(element, square(), { position: { x: 10, y: 5 } });
  const canvas = canvasIn(element);
  await poll(() => inkOf(canvas)).toMatchObject({ area: 400, x: 40, y: 15 });
  expect(canvas.getBoundingClientRect()).toEqual(element.getBoundingClientRect());
  expect(canvas.ariaHidden).toBe("true");
  const { left, top } = element.getBoundingClientRect();
  expect(document.elementFromPoint(left + 40, top + 15)).toBe(element);
  canvas.style.pointerEvents = "auto";
  expect(document.elementsFromPoint(left + 5, top + 5).slice(0, 3)).toEqual([label, canvas, element]);

  element.style.width = "100px";
  await poll(() => inkOf(canvas)).toMatchObject({ area: 400, x: 60 });
});

test("an effect waits for its element to have a box, and the view is that box", async () => {
  const element = box("display:none");
  const effect = square({ emit: { bursts: [{ count: 100 }] }, size: 1, shape: { type: "view" } });
  const { emitter } = await attach(element, effect);
  await frames();
  element.style.display = "block";
  await poll(() => emitter.count).toBe(100);
  const { x, y } = emitter.read();
  const reach = [x, y].map((column) => Math.max(...column.map(Math.abs)));
  expect(reach).toSatisfy(([across, up]) => across > 25 && across <= 30 && up > 16 && up <= 20);
});

test.each([
  [undefined, 2],
  [3, 3],
])("on a screen of 3 pixels to one, a maxPixelRatio of %s gives %d", async (maxPixelRatio, ratio) => {
  vi.stubGlobal("devicePixelRatio", 3);
  onTestFinished(() => void vi.unstubAllGlobals());
  const element = box();
  await attach(element, square(), { maxPixelRatio });
  await poll(() => inkOf(canvasIn(element))).toMatchObject({ area: 400 * ratio ** 2, x: 30 * ratio });
});

test("under reduced motion a standing effect is a still, and a one-shot shows nothing", async () => {
  const clock = manualFrames();
  const [standing, once] = [box(), box()];
  await attach(standing, square({ spin: 90 }), { reducedMotion: true });
  await attach(once, square({ life: 0.25 }), { reducedMotion: true });
  clock.tick(0.1, 2);
  expect([pixelOf(standing), pixelOf(once)]).toEqual([RED, CLEAR]);
  clock.tick(0.1, 4);
  expect(clock.pending).toBe(0);
});

test("the pointer may lead the emitter", async () => {
  const element = box("position:fixed;left:100px;top:50px");
  await attach(element, square({ space: "local" }), { followPointer: true });
  document.body.dispatchEvent(new PointerEvent("pointermove", { clientX: 115, clientY: 75 }));
  await poll(() => inkOf(canvasIn(element))).toMatchObject({ x: 15, y: 25 });
});

test("the body means the viewport", async () => {
  const { dispose } = await attach(document.body, square());
  const { width, height } = canvasIn(document.body).getBoundingClientRect();
  dispose();
  expect([width, height]).toEqual([innerWidth, innerHeight]);
});

// Between them: meshes, ribbons, trails, materials, glows, sheets, lights and points.
test.each(["campfire", "slash", "galaxy", "hit2d"])(
  "%s has the pixels that a stage gives it",
  async (name) => {
    const effect = { campfire, galaxy, hit2d, slash }[name];
    const camera = name.endsWith("2d") ? { type: "2d" } : { position: { y: 1, z: 7 } };
    const play = { seed: 1, rateScale: name === "galaxy" ? 0.05 : 1 };
    const canvas = box("", document.body, "canvas");
    const stage = await createStage(canvas, {
      camera,
      background: "#00000000",
      antialias: true,
      autoStart: false,
    });
    onTestFinished(() => stage.dispose());
    const element = box();
    for (const emitter of [
      stage.play(effect, play),
      (await attach(element, name, { ...play, camera })).emitter,
    ]) {
      emitter.seek(0.1);
      emitter.pause();
    }
    await frames();
    stage.render();
    const [expected, drawn] = [canvas, canvasIn(element)].map((one) => imageOf(one).data);
    const weighted = (data, at) => (at % 4 === 3 ? data[at] : (data[at] * data[at | 3]) / 255);
    let [total, error] = [0, 0];
    for (let at = 0; at < drawn.length; at++) {
      total += weighted(expected, at);
      error += Math.abs(weighted(drawn, at) - weighted(expected, at));
    }
    expect(total).toBeGreaterThan(3000);
    expect(error / total).toBeLessThan(0.03);
  },
);

test("a hundred elements share one context and one memory, and each is clipped to its box", async () => {
  await attach(box(), square());
  const contexts = vi.spyOn(HTMLCanvasElement.prototype, "getContext");
  const memories = vi.spyOn(WebAssembly, "Memory");
  const grid = box("display:flex;flex-wrap:wrap;width:200px;height:200px");
  const cells = Array.from({ length: 100 }, (_, index) =>
    box(`width:${8 + (index % 7)}px;height:10px`, grid),
  );
  const effect = square({ size: 300, params: { own: "white" }, color: "own" });
  const attached = await Promise.all(
    cells.map((cell, index) => attach(cell, effect, { params: { own: `rgb(${index} 0 ${255 - index})` } })),
  );
  for (const { emitter } of attached) {
    emitter.seek(0.1);
    emitter.pause();
  }
  await frames();
  expect(contexts.mock.calls.filter(([kind]) => kind !== "2d")).toEqual([]);
  expect(memories).not.toHaveBeenCalled();
  cells.forEach((cell, index) => {
    expect(canvasIn(cell).getBoundingClientRect()).toEqual(cell.getBoundingClientRect());
    expect(inkOf(canvasIn(cell)).area).toBe(10 * (8 + (index % 7)));
    expect(pixelOf(cell)).toEqual([index, 0, 255 - index, 255]);
  });
});

test("it asks for no frames when it has finished, or while it is off the screen", async () => {
  const clock = manualFrames();
  const [once, far] = [box(), box("position:absolute;top:-500px")];
  const { emitter } = await attach(once, square({ life: 0.25 }));
  await attach(far, square({ spin: 90 }));
  clock.tick(0.1, 6);
  expect([emitter.finished, pixelOf(once)]).toEqual([true, CLEAR]);
  await poll(() => clock.pending).toBe(0);
  far.style.top = "0";
  await poll(() => clock.pending).toBe(1);
});

test("particles at rest ask for no frames, until the pointer comes to move them", async () => {
  const clock = manualFrames();
  const element = box("position:fixed;left:100px;top:50px");
  await attach(element, square({ size: 4, behaviors: [{ type: "pointer", strength: -300, radius: 50 }] }));
  await poll(() => (clock.tick(0.1, 5), clock.pending)).toBe(0);
  document.body.dispatchEvent(new PointerEvent("pointermove", { clientX: 125, clientY: 70 }));
  clock.tick(0.1, 3);
  const { x, y } = inkOf(canvasIn(element));
  expect([x > 31, y]).toEqual([true, expect.closeTo(20, 1)]);
});

test("a link is drawn between two dots, in a CSS colour", async () => {
  const element = box("--line:blue");
  const links = { distance: 400, width: 4, color: "var(--line)", alpha: 1 };
  const shape = { position: { x: "40 * id - 20" } };
  await attach(element, square({ emit: { bursts: [{ count: 2 }] }, size: 2, color: "white", shape, links }));
  // It fades by the share of the distance, which is a tenth.
  await poll(() => pixelOf(element)).toEqual([0, 0, 255, expect.closeTo(0.9 * 255, -0.5)]);
});

test("after a lost context it draws the same pixels", async () => {
  const element = box();
  const { emitter } = await attach(element, square({ sprite: { texture: "ring" } }));
  await poll(() => inkOf(canvasIn(element)).area).toBeGreaterThan(10);
  const before = imageOf(canvasIn(element)).data;
  pageDevice().gl.getExtension("WEBGL_lose_context").loseContext();
  emitter.visible = false;
  await frames();
  expect(inkOf(canvasIn(element)).area).toBe(0);
  emitter.visible = true;
  await frames();
  expect(imageOf(canvasIn(element)).data).toEqual(before);
});

test("a sleeping effect is drawn again when a reset of the GPU has cleared its canvas", async () => {
  const clock = manualFrames();
  const element = box();
  await attach(element, square(), { reducedMotion: true });
  await poll(() => (clock.tick(0.1), [clock.pending, inkOf(canvasIn(element)).area])).toEqual([0, 400]);
  canvasIn(element).getContext("2d").reset();
  canvasIn(element).dispatchEvent(new Event("contextrestored"));
  clock.tick(0.1);
  expect(inkOf(canvasIn(element)).area).toBe(400);
});

describe("removal", () => {
  const count = (owner, name) => {
    const spy = vi.spyOn(owner, name);
    return () => spy.mock.calls.length;
  };

  test.each(["dispose", "remove"])(
    "%s frees buffers, textures, listeners and frames, and restores the element",
    async (way) => {
      await frames();
      const clock = manualFrames();
      const gl = WebGL2RenderingContext.prototype;
      const pairs = ["Buffer", "Texture"].map((kind) => [
        count(gl, `create${kind}`),
        count(gl, `delete${kind}`),
      ]);
      const [added, removed] = ["add", "remove"].map((verb) =>
        vi.spyOn(EventTarget.prototype, `${verb}EventListener`),
      );
      const parent = box("display:block;--own:red");
      const element = box("", parent);
      const html = element.outerHTML;
      const effect = square({ spin: 9, color: "var(--own)", alpha: { overLife: [1, 0] }, life: 100 });
      const { emitter, dispose, collideWith } = await attach(element, effect);
      collideWith(box());
      clock.tick(0.1, 2);
      expect(pixelOf(element).slice(0, 3)).toEqual([255, 0, 0]);
      if (way === "dispose") dispose();
      else parent.remove();
      await Promise.resolve();
      expect([element.outerHTML, clock.pending]).toEqual([html, 0]);
      for (const [made, freed] of pairs) expect([made() > 0, freed()]).toEqual([true, made()]);
      const isRemoved = ([type, listener]) =>
        removed.mock.calls.some((call) => call[0] === type && call[1] === listener);
      expect(added.mock.calls.filter((call) => !isRemoved(call)).map(([type]) => type)).toEqual([]);
      expect(() => emitter.burst(1)).toThrow(/disposed/);
    },
  );

  test("a move is no removal, new content keeps the effect, and an element may enter the document later", async () => {
    const element = box("--own:red");
    element.remove();
    await attach(element, square({ color: "var(--own)" }));
    document.body.append(element);
    await poll(() => canvasIn(element) && pixelOf(element)).toEqual(RED);
    box().append(element);
    element.textContent = "new";
    await frames();
    expect(pixelOf(element)).toEqual(RED);
  });

  test("an element that leaves while its effect loads gets none", async () => {
    const element = box();
    const attaching = attach(element, square());
    element.remove();
    expect([(await attaching).emitter.finished, element.children.length]).toEqual([true, 0]);
  });
});

describe("CSS colours", () => {
  // The second is the example of CSS Color 4 for sRGB's lime; the third is its grey of half the luminance.
  test.each([
    ["var(--brand)", [18, 52, 86]],
    ["oklch(0.86644 0.29483 142.495)", [0, 255, 0]],
    ["color(srgb-linear 0.5 0.5 0.5)", [188, 188, 188]],
    ["currentColor", [200, 100, 50]],
    ["rgb(var(--channels))", [1, 2, 3]],
    ["var(--unset, hwb(240 0% 0%))", [0, 0, 255]],
    ["CanvasText", [0, 0, 0]],
  ])("%s is right in an effect, an expression, a param and a tint", async (color, rgb) => {
    const parent = box("--brand:#123456;--channels:1 2 3;color:rgb(200 100 50)");
    const withParam = (own) => square({ params: { own }, color: "own" });
    const cases = [
      [square({ color })],
      [square({ life: 1e3, color: { overLife: [color, color] } })],
      [square({ color: color === "CanvasText" ? color : `mix(white, ${color}, 1)` })],
      [withParam(color)],
      [withParam("white"), { params: { own: color } }],
      [square({ color: "white" }), { tint: color }],
    ];
    const elements = cases.map(() => box("", parent));
    await Promise.all(cases.map(([effect, options], index) => attach(elements[index], effect, options)));
    await poll(() => elements.map((element) => pixelOf(element))).toEqual(cases.map(() => [...rgb, 255]));
  });

  test("they follow a change of theme, until a call gives another colour", async () => {
    const parent = box("--brand:red");
    const element = box("", parent);
    const { emitter } = await attach(element, square({ params: { own: "var(--brand)" }, color: "own" }));
    await frames();
    parent.style.setProperty("--brand", "blue");
    await poll(() => pixelOf(element)).toEqual([0, 0, 255, 255]);
    emitter.setParams({ own: "lime" });
    emitter.seek(0.1);
    parent.style.setProperty("--brand", "red");
    await frames();
    expect(pixelOf(element)).toEqual([0, 255, 0, 255]);
  });
});

describe("collideWith", () => {
  const STILL = { bounce: 0, response: "stick" };
  const drop = (x) => square({ size: 2, shape: { position: { x, y: 90 } }, velocity: { y: -400 } });

  async function landing(effect, css, options = {}) {
    const clock = manualFrames();
    const element = box("width:200px;height:200px");
    const target = box(`position:absolute;left:50px;top:100px;width:100px;height:60px;${css}`, element);
    const attachment = await attach(element, effect, options);
    const remove = attachment.collideWith(target, STILL);
    const fall = () => {
      attachment.emitter.seek(0);
      clock.tick(0.1, 6);
      return attachment.emitter.read().y[0];
    };
    return { ...attachment, element, target, remove, fall };
  }

  // The box's top is at y = 0, and it reaches from x = −50 to 50.
  test.each([
    ["0", 45, 0],
    ["20px", 10, 0],
    ["20px", 42, -20 + 16],
    ["999px", 38, -30 + 24],
    ["0 20px 0 0", 42, -20 + 16],
    ["0 20px 0 0", -42, 0],
    ["50%", 30, -30 + 30 * Math.sqrt(1 - 0.6 ** 2)],
  ])("with a border radius of %s, a drop at x = %d stops at y = %d", async (radius, x, y) => {
    const { fall } = await landing(drop(x), `border-radius:${radius}`);
    expect(fall()).toBeCloseTo(y, 0);
  });

  test("it follows reflow and scrolling, and lets go when the element is hidden or released", async () => {
    const { element, target, fall, remove } = await landing(drop(0), "");
    target.style.top = "120px";
    expect(fall()).toBeCloseTo(-20, 1);
    element.style.overflow = "hidden";
    box("height:400px", element);
    element.scrollTop = 50;
    await new Promise((resolve) => element.addEventListener("scroll", resolve));
    expect(fall()).toBeCloseTo(30, 1);
    target.hidden = true;
    expect(fall()).toBeLessThan(-100);
    target.hidden = false;
    expect(fall()).toBeCloseTo(30, 1);
    remove();
    expect(fall()).toBeLessThan(-100);
  });

  test("particles that are born in the box are put out of it", async () => {
    const clock = manualFrames();
    const element = box("width:200px;height:200px");
    const shape = { type: "box", size: { x: 120, y: 80 } };
    const { emitter, collideWith } = await attach(
      element,
      square({ emit: { bursts: [{ count: 200 }] }, size: 1, shape, speed: 5, spread: 180 }),
    );
    collideWith(
      box("position:absolute;left:50px;top:70px;width:100px;height:60px;border-radius:20px", element),
    );
    clock.tick(0.05, 6);
    const { x, y, count } = emitter.read();
    const depth = (at) =>
      20 - Math.hypot(Math.max(Math.abs(x[at]) - 30, 0), Math.max(Math.abs(y[at]) - 10, 0));
    expect([count, x.filter((_, at) => depth(at) > 0.1).length]).toEqual([200, 0]);
  });

  test.each([-5, 5])("in 3D a drop at z = %d is seen to stop on the box's top", async (z) => {
    const effect = square({
      dimensions: 3,
      size: 0.3,
      shape: { position: { y: 2, z } },
      velocity: { y: -10 },
    });
    const { element, fall } = await landing(effect, "top:120px;border-radius:10px");
    fall();
    expect(inkOf(canvasIn(element)).y).toBeCloseTo(120, 0);
  });
});

test("an effect may be a URL or JSON text", async () => {
  const text = JSON.stringify(square());
  const url = `data:application/json,${encodeURIComponent(text)}`;
  const elements = [box(), box(), box()];
  await Promise.all([text, url, new URL(url)].map((source, index) => attach(elements[index], source)));
  await poll(() => elements.map((element) => pixelOf(element))).toEqual([RED, RED, RED]);
});

test.each([
  ["no element", () => attach(null, "snow"), /expected an HTML element of this window, found null/],
  ["an image", () => attach(new Image(), "snow"), /<img> cannot hold a canvas/],
  ["a misspelt name", (element) => attach(element, "snwo"), /Did you mean "snow"/],
  ["a misspelt option", (element) => attach(element, {}, { parms: {} }), /Did you mean "params"/],
  ["a misspelt key", (element) => attach(element, { lfie: 1 }), /lfie: unknown key/],
  [
    "a variable that is not set",
    (element) => attach(element, { color: "var(--no)" }),
    /color: .*is set.*--no/,
  ],
  ["a file that is not JSON", (element) => attach(element, "data:,<html>"), /is not valid JSON/],
])("%s is refused, and leaves nothing behind", async (_, call, message) => {
  const element = box();
  const html = element.outerHTML;
  await expect(call(element)).rejects.toThrow(message);
  expect(element.outerHTML).toBe(html);
});
