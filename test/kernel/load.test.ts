import { afterEach, expect, test, vi } from "vitest";
import { createWorld } from "sparkdrift";

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
});

test("without SIMD, the error says so and names the browsers that have it", async () => {
  vi.spyOn(WebAssembly, "validate").mockReturnValue(false);
  await expect(createWorld()).rejects.toThrow(/Safari 16.4.*no SIMD here/);
});

test("without WebAssembly, the error says so", async () => {
  vi.stubGlobal("WebAssembly", undefined);
  await expect(createWorld()).rejects.toThrow(/no WebAssembly here/);
});

test("when compiling is refused, the error names the policy's directive, and a later try works", async () => {
  vi.spyOn(WebAssembly, "compile").mockRejectedValueOnce(new WebAssembly.CompileError("refused"));
  await expect(createWorld()).rejects.toThrow(/'wasm-unsafe-eval'/);
  expect((await createWorld()).count).toBe(0);
});
