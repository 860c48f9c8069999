import { createElement, createRef, StrictMode } from "react";
import { createRoot } from "react-dom/client";
import "sparkdrift/element";
import { Particles } from "sparkdrift/react";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { box, canvasIn, frames, pixelOf, poll, square } from "./page.js";

const [RED, LIME, BLUE] = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
  [0, 0, 255, 255],
];
const TINTED = square({ life: 1e3, params: { own: "red" }, color: { overLife: ["own"] } });
const next = (element, name) =>
  new Promise((resolve) => element.addEventListener(name, resolve, { once: true }));
const shows = (element, color) => poll(() => canvasIn(element) && pixelOf(element)).toEqual(color);

function isHit(element) {
  const { left, top } = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(left + 3, top + 8));
}

describe("<spark-drift>", () => {
  const create = (css = "") => box(css, document.body, "spark-drift");

  test("its text replaces an effect's words, and a new one plays anew", async () => {
    const element = create("width:200px;height:60px");
    element.effect = {
      emit: { bursts: [{ count: 200 }] },
      life: "forever",
      shape: { type: "text" },
      render: { mode: "none" },
    };
    const widths = [];
    for (const text of ["i", "iiiiiiii"]) {
      element.setAttribute("text", text);
      element.setAttribute("font", "100px monospace");
      await next(element, "load");
      await expect.poll(() => element.emitter.count).toBe(200);
      const { x } = element.emitter.read();
      widths.push(Math.max(...x) - Math.min(...x));
    }
    // Seven more characters, each 0.6 of the font's size.
    expect(widths[1] - widths[0]).toBeCloseTo(7 * 60, -1.5);
  });

  test("it plays its src, follows its attributes, survives a move, and starts anew after a removal", async () => {
    const element = create("--brand:blue");
    element.setAttribute("src", `data:,${encodeURIComponent(JSON.stringify(TINTED))}`);
    element.setAttribute("params", "own: var(--brand)");
    await shows(element, BLUE);
    const { emitter } = element;
    element.setAttribute("params", '{ "own": "lime" }');
    await shows(element, LIME);
    element.removeAttribute("params");
    box().append(element);
    await shows(element, RED);
    expect(element.emitter).toBe(emitter);
    element.remove();
    await frames(1);
    expect([element.emitter, canvasIn(element)]).toEqual([null, null]);
    document.body.append(element);
    await shows(element, RED);
  });

  test("the last of two effects wins, a pause holds it, and it tells of its end", async () => {
    const element = create();
    element.paused = true;
    element.effect = "campfire";
    await Promise.resolve();
    element.effect = square({ life: 0.01 });
    await next(element, "load");
    await frames(3);
    expect(element.emitter.finished).toBe(false);
    element.paused = false;
    await next(element, "complete");
    await poll(() => element.shadowRoot.querySelectorAll("canvas").length).toBe(1);
  });

  test("with no content it is 150 pixels high and lets clicks through, and content takes them", () => {
    const element = create("height:auto");
    expect([element.offsetHeight, isHit(element)]).toEqual([150, false]);
    element.textContent = "Text";
    expect([element.offsetHeight < 30, isHit(element)]).toEqual([true, true]);
  });

  test("a mistake is an error event", async () => {
    const element = create();
    element.addEventListener("error", (event) => event.preventDefault());
    element.setAttribute("effect", "snwo");
    expect((await next(element, "error")).message).toMatch(/Did you mean "snow"/);
  });
});

describe("<Particles> in strict mode", () => {
  function mount() {
    const container = box("--brand:blue");
    const root = createRoot(container);
    onTestFinished(() => root.unmount());
    const render = (props, ...children) =>
      root.render(
        createElement(
          StrictMode,
          null,
          createElement(Particles, { style: { height: 40 }, ...props }, ...children),
        ),
      );
    return { container, root, render };
  }

  test("it has one canvas, keeps its emitter through new params, and frees it when it unmounts", async () => {
    const { container, root, render } = mount();
    const ref = createRef();
    render({ effect: TINTED, params: { own: "var(--brand)" }, ref });
    await shows(container, BLUE);
    const emitter = await vi.waitUntil(() => ref.current, 30_000);
    expect([container.querySelectorAll("canvas").length, isHit(container.firstChild)]).toEqual([1, false]);
    render({ effect: structuredClone(TINTED), ref }, "Text");
    await shows(container, RED);
    expect([ref.current, isHit(container.firstChild)]).toEqual([emitter, true]);
    root.render(null);
    await poll(() => ref.current).toBe(null);
    // React clears a ref at the commit, and runs an effect's clean-up some time later.
    await vi.waitFor(() => expect(() => emitter.burst(1)).toThrow(/disposed/), 30_000);
  });

  test("another effect replaces the first, with its own params, and completes once", async () => {
    const { container, render } = mount();
    const onComplete = vi.fn();
    render({ effect: TINTED, params: { own: "lime" } });
    await shows(container, LIME);
    render({ effect: square({ params: { span: 9 }, life: "span" }), params: { span: 0.01 }, onComplete });
    await poll(() => onComplete.mock.calls.length).toBe(1);
    expect(container.querySelectorAll("canvas").length).toBe(1);
  });

  test("it collides with the elements of refs, in its prewarm too", async () => {
    const { render } = mount();
    const [ref, floor] = [createRef(), createRef()];
    const effect = square({
      prewarm: 1,
      shape: { position: { y: 15 } },
      behaviors: [{ type: "gravity", y: -2000 }],
    });
    const style = { position: "absolute", inset: "30px 0 0" };
    render({ effect, ref, collideWith: [floor] }, createElement("div", { ref: floor, style }));
    await poll(() => ref.current?.read().y[0]).toBeCloseTo(-10, 1);
  });

  test("it outlasts its container's time out of the document, and a param that it refuses", async () => {
    const { container, render } = mount();
    const [ref, onError] = [createRef(), vi.fn()];
    render({ effect: TINTED, ref, onError }, "Text");
    await vi.waitUntil(() => ref.current, 30_000);
    container.remove();
    render({ effect: TINTED, ref, onError, params: { nope: 1 } }, "Text");
    await poll(() => String(onError.mock.calls[0])).toMatch(/nope/);
    render({ effect: TINTED, ref, onError, params: { own: "var(--brand)" } }, "Text");
    await frames();
    document.body.append(container);
    await shows(container, BLUE);
    expect(container.textContent).toBe("Text");
  });

  test("children that render nothing are no content, and inner HTML is", async () => {
    const { container, render } = mount();
    render({ effect: TINTED, style: {} }, false, null, []);
    await poll(() => container.firstChild?.offsetHeight).toBe(150);
    expect(isHit(container.firstChild)).toBe(false);
    render({ effect: TINTED, dangerouslySetInnerHTML: { __html: "<b>Text</b>" } });
    await poll(() => container.textContent).toBe("Text");
    await shows(container, RED);
  });

  test("a mistake goes to onError", async () => {
    const onError = vi.fn();
    mount().render({ effect: "snwo", onError });
    await poll(() => onError.mock.calls).toEqual([
      [expect.objectContaining({ message: expect.stringMatching(/"snow"/) })],
    ]);
  });
});
