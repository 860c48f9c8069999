import { expect, onTestFinished, test } from "vitest";
import { FrameUniforms } from "../../src/drawing/frame-uniforms.js";
import { Appearance } from "../../src/drawing/appearance.js";
import { SpriteImage } from "../../src/drawing/sprite-image.js";
import { programOf } from "../../src/shaders/program.js";
import { attributeName } from "../../src/shaders/variant.js";
import { meshOf } from "../../src/world/draw/meshes.js";
import { batch } from "../regl/scene.js";

const HOOKS = {
  vertexHead: "varying float vHeight;",
  vertexEnd: "vHeight = position.y;",
  fragmentHead: "varying float vHeight;\nuniform vec4 hostTint, hostFog, hostEnd;",
  color: "color *= hostTint;",
  fog: "1.0 - exp(-hostFog.x * vDepth * vHeight)",
  fragmentEnd: "gl_FragColor += hostEnd;",
};

const EVERYTHING = {
  lit: true,
  softness: 1,
  brightness: 2,
  blendFrames: true,
  pivot: { x: 1, y: 0 },
  sizeCurve: Float32Array.of(0, 1),
  colorCurve: new Float32Array(8),
};

test.each([
  { mode: "billboard" },
  { mode: "billboard", axis: "up" },
  { mode: "point" },
  { mode: "stretched", axis: "velocity" },
  { mode: "flat", axis: "normal" },
  { mode: "flat", axis: "heading" },
  { mode: "mesh", axis: "turn", mesh: meshOf("cube") },
  { mode: "ribbon" },
])(
  "$mode ($axis) with every feature and hook links on WebGL 2, and all that it reads is supplied",
  (form) => {
    const gl = new OffscreenCanvas(1, 1).getContext("webgl2")!;
    onTestFinished(() => gl.getExtension("WEBGL_lose_context")!.loseContext());
    const particles = batch({}, { ...EVERYTHING, ...form });
    for (const input in particles.attributes) {
      if (input !== "life") particles.attributes[input] = new Float32Array(1);
    }
    const appearance = new Appearance(
      particles,
      new SpriteImage({ width: 1, height: 1, data: new Uint8Array(4) }),
      64,
    );
    const { variant } = appearance.pipeline({
      technique: "color",
      fog: { color: [0, 0, 0], near: 0, far: 1 },
      depth: {},
    })!;
    const { vertex, fragment, layout } = programOf(variant, HOOKS);

    const program = gl.createProgram();
    for (const [type, source] of [
      [gl.VERTEX_SHADER, vertex],
      [gl.FRAGMENT_SHADER, fragment],
    ] as const) {
      const shader = gl.createShader(type)!;
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      expect(gl.getShaderInfoLog(shader)).toBe("");
    }
    gl.linkProgram(program);
    expect(gl.getProgramParameter(program, gl.LINK_STATUS)).toBe(true);

    const indices = (kind: number) => [...Array(gl.getProgramParameter(program, kind)).keys()];
    const supplied = { ...new FrameUniforms(1).values, ...appearance.uniforms, ...appearance.samplers };
    const uniforms = indices(gl.ACTIVE_UNIFORMS).map((at) =>
      gl.getActiveUniform(program, at)!.name.replace("[0]", ""),
    );
    expect(uniforms.filter((name) => !(name in supplied)).sort()).toEqual([
      "hostEnd",
      "hostFog",
      "hostTint",
      "sceneDepth",
    ]);
    const attributes = indices(gl.ACTIVE_ATTRIBUTES).map((at) => gl.getActiveAttrib(program, at)!.name);
    expect(attributes.sort()).toEqual(
      [
        ...appearance.inputs.attributes.map(attributeName),
        ...layout.attributes.map(({ name }) => name),
      ].sort(),
    );
  },
);
