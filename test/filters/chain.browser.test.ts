import { afterimage, bloom, blur, distortion, ssao, type Filter } from "sparkdrift/filters";
import { afterEach, expect, test, vi } from "vitest";
import { expectPixel } from "../regl/scene.js";
import { canvasWithout, countResources, dot, open, wall } from "../regl/staging.js";

afterEach(() => void vi.restoreAllMocks());

const HOOKS = ["setup", "resize", "beforeFrame", "afterCull", "afterFrame", "dispose"];

/** A filter of one pass, which gives each pixel the value of a formula of its colour `c`. */
function formula(glsl: string): Filter {
  let pass;
  return {
    setup: (context) =>
      (pass = context.createPass(`void main() { vec4 c = texture2D(source, uv); gl_FragColor = ${glsl}; }`)),
    afterFrame: () => pass.draw(),
  };
}

test("hooks are called in order, as the list, the switches and the size change", async () => {
  const calls: string[] = [];
  const [a, b] = ["a", "b"].map((name) =>
    Object.fromEntries(HOOKS.map((hook) => [hook, () => calls.push(`${name}.${hook}`)])),
  );
  const { stage, canvas } = await open({ filters: [a] });
  const frame = () => (stage.render(), calls.splice(0).join(" "));
  expect(frame()).toBe("a.setup a.resize a.beforeFrame a.afterCull a.afterFrame");
  stage.filters.unshift(b);
  stage.add({ draw: () => calls.push("scene") });
  expect(frame()).toBe(
    "b.setup b.resize b.beforeFrame a.beforeFrame b.afterCull a.afterCull scene b.afterFrame a.afterFrame",
  );
  b.enabled = false;
  canvas.style.width = "50px";
  expect(frame()).toBe("a.resize a.beforeFrame a.afterCull scene a.afterFrame");
  b.enabled = true;
  stage.filters.pop();
  expect(frame()).toBe("a.dispose b.resize b.beforeFrame b.afterCull scene b.afterFrame");
  stage.dispose();
  expect(calls).toEqual(["b.dispose"]);
});

test("each filter works on the result of the one before", async () => {
  const filters = [
    formula("c * vec4(0.5, 0.5, 0.5, 1)"),
    formula("c + vec4(0.2, 0, 0, 0)"),
    formula("c.bgra"),
  ];
  const { stage, capture } = await open({ background: "#ccc", filters });
  expectPixel(capture().at(0, 0), [102, 102, 153, 255]);
  stage.filters.reverse();
  expectPixel(capture().at(0, 0), [127.5, 102, 102, 255]);
});

test("afterCull has what is in view, and the frame its size and its time", async () => {
  const afterCull = vi.fn(({ batches, objects, width, height, dt }) => ({
    counts: batches.map(({ count }) => count),
    objects: [...objects],
    rest: [width, height, dt],
  }));
  const { stage, capture } = await open({ filters: [{ afterCull }] });
  const near = wall();
  stage.add(near);
  stage.add(wall({ x: [100, 110] }));
  stage.play(dot(4)).burst(2);
  // Another effect, because equal ones share a batch.
  stage.play(dot(5), { position: { y: 100 } });
  stage.render();
  capture(0.0625);
  expect(afterCull).toHaveLastReturnedWith({ counts: [3], objects: [near], rest: [120, 80, 0.0625] });
});

test("a forced technique draws only what has it", async () => {
  let target, show;
  const normals: Filter = {
    setup(context) {
      target = context.createTarget({ depth: "own", scale: 0.5 });
      show = context.createPass("void main() { gl_FragColor = texture2D(source, uv); }");
    },
    afterCull: (context) => context.redraw("normals", target),
    afterFrame: () => show.draw(target),
  };
  const { stage, capture } = await open({ filters: [normals] });
  stage.add(wall({ x: [-50, -30], techniques: ["color", "normals"] }));
  stage.add(wall({ x: [-25, -15] }));
  stage.play(dot(10));
  stage.play({ ...dot(10), render: { mode: "mesh" } }, { position: { x: 30 } });
  const image = capture();
  for (const x of [-40, 30]) expectPixel(image.at(x, 0), [128, 128, 255, 255]);
  for (const x of [-20, 0]) expect(image.at(x, 0)).toEqual([0, 0, 0, 0]);
});

test("a filter can read the scene's depth", async () => {
  let pass;
  const depth: Filter = {
    setup(context) {
      const glsl =
        "uniform highp sampler2D depth; void main() { gl_FragColor = vec4(texture2D(depth, uv).r); }";
      pass = context.createPass(glsl, { depth: null });
    },
    afterFrame(context) {
      pass.uniforms.depth = context.depth;
      pass.draw();
    },
  };
  const { stage, capture } = await open({ camera: { position: { z: 100 } }, filters: [depth] });
  stage.add(wall({ x: [0, 20], z: 96 }));
  // With no far plane, depth is 1 − near / distance, and near is 1% of the distance to the target.
  expectPixel(capture().at(10, 0), [191]);
  expectPixel(capture().at(-10, 0), [255]);
});

test("with no filter enabled there is no framebuffer, and with all a steady frame makes and asks nothing", async () => {
  const all = [ssao, distortion, afterimage, bloom, blur].map((filter) => filter({ enabled: false }));
  const { stage, gl, capture } = await open({ filters: all });
  const held = countResources(gl);
  stage.play(dot(4));
  stage.play({ ...dot(4), render: { distortion: 0.1 } });
  const plain = capture();
  const first = held();
  expect(first.Framebuffer).toBe(0);

  for (const filter of all) filter.enabled = true;
  capture();
  const unwanted = ["getParameter", "getError", "checkFramebufferStatus", "texImage2D", "createProgram"];
  const spies = unwanted.map((name) => vi.spyOn(gl, name));
  capture();
  for (const spy of spies) expect(spy).not.toHaveBeenCalled();
  expect([held().Framebuffer > 0, gl.getError()]).toEqual([true, 0]);

  for (const filter of all) filter.enabled = false;
  expect(capture().data).toEqual(plain.data);
  expect(held()).toMatchObject({ Framebuffer: 0, Texture: first.Texture });
  stage.filters.length = 0;
  capture();
  // All that stays is the last pass of any chain, and the particles' two other techniques at most.
  expect(held().Program).toBeLessThanOrEqual(first.Program + 3);
});

test.each([
  ["half floats", /^$/],
  ["8 bits", /half_float|depth_texture/i],
])("with %s, every filter keeps a canvas transparent and premultiplied", async (_, missing) => {
  const { stage, gl, capture } = await open({}, canvasWithout(missing));
  stage.play({ ...dot(8), color: "#f84", render: { blend: "additive", brightness: 3 } });
  stage.play({ ...dot(8), color: "#48f", alpha: 0.5 }, { position: { x: 6 } });
  stage.play({ ...dot(20, "soft"), render: { distortion: 0.2 } });
  const unruly = formula("c * vec4(3, 3, 3, 0.5)");
  for (const filter of [bloom(), blur(), ssao(), afterimage(), distortion({ dispersion: 0.5 }), unruly]) {
    stage.filters = [filter];
    const image = capture();
    expect(image.at(-60, -40)).toEqual([0, 0, 0, 0]);
    expect(image.at(0, 0)[3]).toBeGreaterThan(100);
    expect(image.data.every((value, index) => value <= image.data[index | 3])).toBe(true);
  }
  expect(gl.getError()).toBe(0);
});

test("settings are checked when given and when changed, and a filter's mistakes are named", async () => {
  expect(() => bloom({ intensty: 1 })).toThrow(/bloom: unknown key "intensty". Did you mean "intensity"/);
  expect(() => blur(3)).toThrow(/blur: expected \{ radius, enabled \}, found 3/);
  const filter = ssao({ radius: 2 });
  expect(() => (filter.radius = -1)).toThrow(/ssao\.radius: expected a number ≥ .*found -1/);
  expect(() => (filter.enabled = "no")).toThrow(/ssao\.enabled: expected true or false/);
  expect([filter.radius, filter.enabled]).toEqual([2, true]);

  const { stage, capture } = await open({ background: "#f00" });
  const mistakes = [
    [{ beforeFrame: (context) => context.picture }, /only in afterFrame/],
    [{ afterCull: (context) => context.redraw("normals", {}) }, /result of createTarget/],
    [{ setup: (context) => context.createTarget({ scale: 0 }) }, /scale: expected a number/],
    [
      {
        afterFrame: (context) => context.createPass("void main() {}").draw(context.picture, context.picture),
      },
      /cannot read the target/,
    ],
  ];
  for (const [mistaken, message] of mistakes) {
    stage.filters = [mistaken];
    expect(capture).toThrow(message);
  }
  stage.filters = [formula("c.bgra")];
  expectPixel(capture().at(0, 0), [0, 0, 255, 255]);
});
