import { createWorld } from "sparkdrift";
import { createStage } from "sparkdrift/regl";
import { expect, test } from "vitest";

// A policy cannot be lifted, so this test has a file, and with it a frame, to itself.
test("a content security policy lets the core run, and is named where it stops regl", async () => {
  const policy = { httpEquiv: "Content-Security-Policy", content: "script-src 'self' 'wasm-unsafe-eval'" };
  document.head.append(Object.assign(document.createElement("meta"), policy));
  const world = await createWorld();
  world.play({ emit: { rate: 100 }, size: "1 + random()" });
  world.update(0.1);
  expect(world.count).toBe(10);
  await expect(createStage(document.createElement("canvas"))).rejects.toThrow(
    /needs 'unsafe-eval' in script-src.*sparkdrift\/three/,
  );
});
