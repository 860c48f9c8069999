import { attach } from "sparkdrift/dom";
import "sparkdrift/element";
import { expect, onTestFinished, test } from "vitest";
import { box, canvasIn, frames, manualFrames, pixelOf, poll, square } from "./page.js";

function rules(css) {
  box("", document.head, "style").textContent = css;
}

test.each([
  [".list > :not(:last-child) { margin-bottom: 9px }", 1, 10],
  [".list > :not(:last-child) { margin-bottom: 9px }", 2, 29],
  [".list > * + * { margin-top: 9px }", 1, 10],
  [".list > :nth-last-child(n + 3) { margin-bottom: 9px }", 4, 58],
  [".list > * + * { margin-top: 9px } .list > :nth-last-child(3) { padding: 4px }", 5, 94],
  [
    ".list > * { margin: 9px } .list > :first-child { margin-top: 0 } .list > :last-child { margin-bottom: 0 }",
    2,
    29,
  ],
])("under %s, %i children keep their spacing", async (css, count, height) => {
  rules(css);
  const element = box("height:auto;display:flow-root");
  element.className = "list";
  for (let index = 0; index < count; index++) box("height:10px", element);
  await attach(element, square());
  expect([element.offsetHeight, canvasIn(element).clientHeight]).toEqual([height, height]);
});

test("the page's own position for the element wins, and the canvas keeps to the box without one", async () => {
  rules(".stuck > div { position: fixed }");
  const element = box("", box());
  const { dispose } = await attach(element, square());
  element.parentElement.className = "stuck";
  await Promise.resolve();
  expect(getComputedStyle(element).position).toBe("fixed");
  element.parentElement.className = "";
  await Promise.resolve();
  expect(canvasIn(element).clientWidth).toBe(60);
  element.style.cssText = "width:50px;height:40px";
  await Promise.resolve();
  expect(canvasIn(element).clientWidth).toBe(50);
  element.style.position = "sticky";
  dispose();
  expect(element.style.position).toBe("sticky");
});

test("a scrolled element whose content shrinks scrolls back", async () => {
  const element = box("overflow:hidden");
  const content = box("height:400px", element);
  await Promise.all([attach(element, square()), attach(element, square())]);
  element.scrollTop = 300;
  await frames();
  expect(canvasIn(element).getBoundingClientRect()).toEqual(element.getBoundingClientRect());
  content.style.height = "100px";
  await frames();
  expect([element.scrollTop, element.scrollHeight]).toEqual([60, 100]);
});

test("a body with a transform still means the viewport", async () => {
  rules("body { transform: translateZ(0); height: 3000px }");
  onTestFinished((await attach(document.body, square())).dispose);
  const { clientWidth, clientHeight } = document.documentElement;
  expect(canvasIn(document).getBoundingClientRect()).toMatchObject({
    width: clientWidth,
    height: clientHeight,
  });
});

test.each([
  "transform: rotate(20deg) scale(0.8)",
  "transform: scaleX(-1)",
  "rotate: -30deg; scale: -1 0.5",
  "rotate: y 180deg; zoom: 1.5",
  // A transform does nothing to these.
  "display: contents; rotate: 30deg; transform: translateX(50%)",
  "display: inline; rotate: 30deg; transform: translateX(50%) scaleX(-1)",
])("in a container with %s, an obstacle and the pointer are where they are seen", async (css) => {
  const clock = manualFrames();
  const element = box("width:200px;height:200px", box(`width:200px;height:200px;${css}`, box("width:200px")));
  // Its top is at y = −20, and its centre at (50, −40).
  const shelf = box("position:absolute;left:120px;top:120px", element);
  const drop = square({ shape: { position: { x: 50, y: 50 } }, behaviors: [{ type: "gravity", y: -2000 }] });
  const { emitter, collideWith } = await attach(element, drop);
  collideWith(shelf, { bounce: 0 });
  clock.tick(0.1, 6);
  expect(emitter.read().y[0]).toBeCloseTo(-20, 1);

  const led = await attach(element, square({ emit: {} }), { followPointer: true });
  const { x, y, width, height } = shelf.getBoundingClientRect();
  dispatchEvent(new PointerEvent("pointerdown", { clientX: x + width / 2, clientY: y + height / 2 }));
  led.emitter.burst(1);
  clock.tick(0.1);
  const born = led.emitter.read();
  expect([born.x[0], born.y[0]]).toEqual([expect.closeTo(50, 0), expect.closeTo(-40, 0)]);
});

test("an element that is moved takes the colours of its new place", async () => {
  const element = box("", box("--own:red"));
  await attach(element, square({ color: "var(--own)" }));
  box("--own:blue").append(element);
  await poll(() => pixelOf(element)).toEqual([0, 0, 255, 255]);
});

test("a prewarmed effect fills a box that has grown, with no frame between", async () => {
  manualFrames();
  const element = box();
  const shape = { position: { x: "viewWidth * (fract(0.618 * id) - 0.5)" } };
  const { emitter } = await attach(
    element,
    square({ prewarm: 9, life: 9, emit: { rate: "viewWidth / 9" }, shape }),
  );
  expect(Math.abs(emitter.count - 60)).toBeLessThan(2);
  element.style.width = "200px";
  await poll(() => Math.abs(emitter.count - 200)).toBeLessThan(2);
  expect(Math.max(...emitter.read().x)).toBeGreaterThan(95);
});

test("white space in <spark-drift> is no content", async () => {
  const element = box("height:auto", document.body, "spark-drift");
  element.textContent = "\n  ";
  await poll(() => element.offsetHeight).toBe(150);
  box("", element);
  await poll(() => element.offsetHeight).toBe(40);
});
