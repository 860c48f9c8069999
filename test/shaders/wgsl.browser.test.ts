import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { BLENDS } from "../../src/shaders/blends.js";
import { SHAPES } from "../../src/shaders/shapes.js";
import { INPUTS } from "../../src/shaders/variant.js";
import { linkWgsl, wgslModuleOf } from "../../src/shaders/wgsl/module.js";
import { parseGlsl } from "../../src/shaders/wgsl/parse.js";

const device = await (await navigator.gpu.requestAdapter())!.requestDevice();
afterAll(() => device.destroy());

async function compile(code: string) {
  const module = device.createShaderModule({ code });
  const { messages } = await module.getCompilationInfo();
  const lines = code.split("\n");
  expect(messages.map(({ message, lineNum }) => `${message} in ${lines[lineNum - 1]}`)).toEqual([]);
  return module;
}

const FORMS = ["billboard", "point", "upright", "stretched", "flat", "heading", "mesh", "ribbon"];
const FLAGS =
  "blendFrames nearest oblong rotates pivot sizeCurve colorCurve lit soft scalesSoftness isBlade isScaled isOpen".split(
    " ",
  );

test.each(FORMS)("variants of %s compile as WGSL, with no warning", async (form) => {
  const variants = fc.record({
    ...Object.fromEntries(FLAGS.map((flag) => [flag, fc.boolean()])),
    technique: fc.constantFrom("color", "color", "normals", "distortion"),
    blend: fc.constantFrom(...Object.keys(BLENDS)),
    shape: fc.option(fc.constantFrom(...Object.keys(SHAPES)), { freq: 2 }),
    fog: fc.constantFrom("none", "tint", "fade"),
    attributes: fc.subarray([...INPUTS]),
  });
  for (const variant of fc.sample(variants, { seed: FORMS.indexOf(form), numRuns: 25, unbiased: true })) {
    const curves = form === "ribbon" && { sizeCurve: false, colorCurve: false };
    await compile(
      wgslModuleOf({ ...variant, ...curves, form } as never, { centroid: form === "ribbon" }).code,
    );
  }
});

/** The colour that a fragment shader gives to the one pixel of a float target. */
async function run(head: string, body: string, values = {}): Promise<number[]> {
  const { code, uniforms } = linkWgsl(
    {
      vertex: parseGlsl(`attribute vec2 corner; varying vec2 vCorner; varying float vOne; varying vec3 vThree;
        void main() { vCorner = corner; vOne = 7.0; vThree = vec3(1, 2, 3); gl_Position = vec4(corner, -0.9, 1.0); }`),
      fragment: parseGlsl(`${head}\nvoid main() { ${body} }`),
      layout: {
        primitive: "triangles",
        instanced: false,
        stride: 8,
        attributes: [{ name: "corner", size: 2, offset: 0 }],
      },
    },
    { columns: [], record: [] },
  );
  const module = await compile(code);
  const entries = [
    { binding: 0, visibility: 3, buffer: {} },
    { binding: 1, visibility: 1, buffer: { type: "read-only-storage" as const } },
  ];
  const layout = device.createBindGroupLayout({ entries });
  const block = new Float32Array(uniforms.length);
  uniforms.write(values, block, 0);
  const buffers = [block, Float32Array.of(-1, -1, 3, -1, -1, 3)].map((data) => {
    const buffer = device.createBuffer({ size: data.byteLength, usage: 0xc8 });
    device.queue.writeBuffer(buffer, 0, data);
    return buffer;
  });
  const texture = device.createTexture({ size: [1, 1], format: "rgba32float", usage: 0x11 });
  const result = device.createBuffer({ size: 16, usage: 0x9 });
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginRenderPass({
    colorAttachments: [{ view: texture.createView(), loadOp: "clear", storeOp: "store" }],
  });
  pass.setPipeline(
    device.createRenderPipeline({
      layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
      vertex: { module },
      fragment: { module, targets: [{ format: "rgba32float" }] },
    }),
  );
  const bound = buffers.map((buffer, binding) => ({ binding, resource: { buffer } }));
  pass.setBindGroup(0, device.createBindGroup({ layout, entries: bound }));
  pass.draw(3);
  pass.end();
  encoder.copyTextureToBuffer({ texture }, { buffer: result }, [1, 1]);
  device.queue.submit([encoder.finish()]);
  await result.mapAsync(1);
  return [...new Float32Array(result.getMappedRange())].map((value) => Math.round(value * 1e4) / 1e4 + 0);
}

test.each([
  [
    "mod rounds down",
    "",
    "gl_FragColor = vec4(mod(vec2(-1.0, 7.0), 3.0), mod(1.0, -3.0), 7 / 2);",
    [2, 1, -2, 3],
  ],
  [
    "swizzles and chains are assigned",
    "",
    "vec4 a = vec4(1, 2, 3, 4); a.bgr = a.rgb; a.wx *= 2.0; float b, c; b = c = a.w; a.w--; a.yz.x += b + c; gl_FragColor = a;",
    [6, 18, 1, 7],
  ],
  [
    "matrices are built by column",
    "",
    "mat2 m = mat2(vec4(1, 2, 3, 4)); gl_FragColor = vec4(m * vec2(1, 0), (vec2(1, 0) * (m / 2.0)).y, (true ? -mat3(m) : mat3(5.0))[2].z);",
    [1, 2, 1.5, -1],
  ],
  [
    "parameters are copies, unless they are out",
    "const float TWO = 2.0; float f(float from, inout float self) { from *= TWO; self += from; return from; } float f(vec2 v) { return v.y; }",
    "float a = 1.0, b = 3.0; float c = f(a, b); gl_FragColor = vec4(a, b, c, f(vec2(8, 9)));",
    [1, 5, 2, 9],
  ],
  [
    "loops step after continue, and vectors compare whole",
    "",
    "float sum = 0.0; for (int i = 0; i < 9; i++) { if (i == 1) continue; else if (i > 3) break; sum += float(i); } gl_FragColor = vec4(sum, vec2(1, 2) == vec2(1, 3), vec2(1, 2) != vec2(1, 3), any(lessThan(vec2(1, 5), vec2(2))));",
    [5, 0, 1, 1],
  ],
  [
    "constants that are not finite compile",
    "",
    "float unused = sqrt(-1.0) + 1e39 * 1e39 + smoothstep(1.0, 1.0, gl_FragCoord.x); gl_FragColor = vec4(min(1.0 / 0.0, 5.0), clamp(gl_FragCoord.x, 2.0, 1.0), smoothstep(0.0, 2.0, 0.5), 4.0 * atan(0.0, 1.0));",
    [5, 1, 0.1563, 0],
  ],
  [
    "varyings are unpacked, derivatives may be in a branch, and depth is WebGL's",
    "varying vec2 vCorner; varying float vOne; varying vec3 vThree;",
    "if (vOne > 0.0) gl_FragColor = vec4(vOne, vThree.z, dFdx(vCorner.x), gl_FragCoord.z);",
    [7, 3, 2, 0.05],
  ],
])("%s", async (_, head, body, expected) => {
  expect(await run(head, body)).toEqual(expected);
});

test("uniforms are read where they were written, whatever their padding", async () => {
  const count = (length: number, from: number) => Float32Array.from({ length }, (_, at) => from + at);
  const color = await run(
    "uniform float a; uniform vec3 b; uniform float c; uniform mat2 d; uniform float e[3]; uniform mat3 f; uniform vec3 g[2]; uniform vec2 h;",
    "gl_FragColor = vec4(a + b.z + c, d[1].x + e[2], f[2].y, g[1].z + h.y);",
    {
      a: [1],
      b: count(3, 10),
      c: [100],
      d: count(4, 20),
      e: count(3, 300),
      f: count(9, 40),
      g: count(6, 50),
      h: [0, 600],
    },
  );
  expect(color).toEqual([113, 324, 47, 655]);
});

test("GLSL that cannot be translated is named", () => {
  expect(() => parseGlsl("#include <common>")).toThrow('cannot translate "#include <common>"');
  expect(() => parseGlsl("void main() { float a = b; }")).toThrow('"b" is not declared');
  expect(() => parseGlsl("void main() { float a = noise(1.0); }")).toThrow(
    "there is no function noise(float)",
  );
});
