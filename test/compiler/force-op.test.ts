import { afterEach, expect, test, vi } from "vitest";
import { problemWithForce } from "../../src/compiler/step/force-op.js";

const ABI = "../../src/kernel/generated/abi.js";

afterEach(() => {
  vi.doUnmock(ABI);
  vi.resetModules();
});

/** Runs the build's check, as if an operand of the op `buoyancy` had another name. */
async function checkWithRenamed(name, wrong) {
  const abi = await vi.importActual(ABI);
  const rename = (part) =>
    typeof part === "string" ? part.replace(new RegExp(`\\b${name}\\b`), wrong) : part;
  vi.resetModules();
  vi.doMock(ABI, () => ({ ...abi, OPS: { ...abi.OPS, buoyancy: abi.OPS.buoyancy.map(rename) } }));
  await import("../../scripts/check-forces.js");
}

test.each([
  ["strength", "strenght", '"strenght" is neither one of its keys nor one of x, y, z, centerX'],
  ["centerY", "centerW", '"centerW" is neither'],
  ["centerY", "depthY", '"depthY" is neither'],
  ["strength", "constructor", '"constructor" is neither'],
  ["strength", "position", '"position" is not a value or a choice. Of a vector, take "positionX"'],
  ["strength", "region", '"region" is not a value or a choice'],
  ["ay", "lift", 'its output "lift" is not one of ax, ay, az, damping'],
])("the build fails if buoyancy's %s is called %s", async (name, wrong, problem) => {
  await expect(checkWithRenamed(name, wrong)).rejects.toThrow(
    `The force "buoyancy" cannot be compiled: ${problem}`,
  );
});

test.each(["vy", "positionY", "dt"])("it passes with the operand %s", async (name) => {
  await expect(checkWithRenamed("centerY", name)).resolves.toBeUndefined();
});

test("a force needs an op, and one that takes its own keys", () => {
  expect(problemWithForce("buoyancy", "bouyancy")).toBe('there is no op "bouyancy" in assembly/ops/');
  expect(problemWithForce("buoyancy", "attractor")).toMatch(/^"softening" is neither/);
});
