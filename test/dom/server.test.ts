import { createElement } from "react";
import { renderToString } from "react-dom/server";
import { confetti } from "sparkdrift/dom";
import { SparkDriftElement } from "sparkdrift/element";
import { Particles } from "sparkdrift/react";
import { expect, test } from "vitest";

test("on a server the entry points import, and <Particles> renders its children with no style", async () => {
  expect(SparkDriftElement.observedAttributes).toContain("effect");
  await expect(confetti()).resolves.toBeUndefined();
  const props = { effect: "snow", params: { wind: 1 }, paused: true, className: "hero" };
  expect(renderToString(createElement(Particles, props, "Hello"))).toBe('<div class="hero">Hello</div>');
});
