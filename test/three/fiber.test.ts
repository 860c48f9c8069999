import { createElement } from "react";
import { renderToString } from "react-dom/server";
import { Particles, useParticleWorld } from "sparkdrift/fiber";
import { expect, test } from "vitest";

test("outside a ParticleWorld, the component and the hook say where they belong", () => {
  expect(() => renderToString(createElement(Particles, { effect: {} }))).toThrow(
    "<Particles> must be inside a <ParticleWorld>",
  );
  expect(() => renderToString(createElement(useParticleWorld))).toThrow(
    "useParticleWorld() must be inside a <ParticleWorld>",
  );
});
