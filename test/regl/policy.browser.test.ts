import { createStage } from "sparkdrift/regl";
import { expect, test } from "vitest";

// A policy cannot be lifted, so this test has a file, and with it a frame, to itself.
test("a content security policy that stops regl is named", async () => {
  const policy = { httpEquiv: "Content-Security-Policy", content: "script-src 'self' 'wasm-unsafe-eval'" };
  document.head.append(Object.assign(document.createElement("meta"), policy));
  await expect(createStage(document.createElement("canvas"))).rejects.toThrow(
    /needs 'unsafe-eval' in script-src/,
  );
});
