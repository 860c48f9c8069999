import type { DefaultContext, Framebuffer2D, Regl } from "regl";

export const GLOW_EXTENSIONS = [
  "OES_texture_half_float",
  "OES_texture_half_float_linear",
  "EXT_color_buffer_half_float",
];

/** Runs `drawScene` and puts its light on the canvas. */
export type Exposure = (drawScene: () => void, gain: number) => void;

/** How many times the picture is halved to spread its light. */
const LEVELS = 6;

const FULL_SCREEN = {
  vert: `
    attribute vec2 corner;
    varying vec2 uv;
    void main() {
      uv = 0.5 * corner + 0.5;
      gl_Position = vec4(corner, 0.0, 1.0);
    }`,
  attributes: { corner: [-1, -1, 3, -1, -1, 3] },
  count: 3,
  depth: { enable: false },
};

const BLUR = `
  precision highp float;
  uniform sampler2D source;
  uniform vec2 reach;
  varying vec2 uv;
  void main() {
    vec2 skew = vec2(reach.x, -reach.y);
    gl_FragColor = 0.25 * (texture2D(source, uv + reach) + texture2D(source, uv - reach)
      + texture2D(source, uv + skew) + texture2D(source, uv - skew));
  }`;

// Each channel saturates on its own, as film does: dense orange burns through yellow to white.
const DEVELOP = `
  precision highp float;
  uniform sampler2D scene;
  uniform sampler2D halo;
  uniform float gain;
  varying vec2 uv;
  void main() {
    vec3 light = gain * (texture2D(scene, uv).rgb + 0.16 * texture2D(halo, uv).rgb);
    // Lifts the faint outskirts and holds back the core, without changing the hue.
    light *= pow(max(light.r, max(light.g, light.b)) + 0.05, -0.25);
    vec3 night = mix(vec3(0.035, 0.042, 0.08), vec3(0.014, 0.017, 0.036), length(uv - 0.5) * 1.4);
    float dither = fract(52.98 * fract(dot(gl_FragCoord.xy, vec2(0.06711, 0.00584)))) - 0.5;
    gl_FragColor = vec4(1.0 - exp(-light - night) + dither / 255.0, 1.0);
  }`;

interface BlurProps {
  source: Framebuffer2D;
  target: Framebuffer2D;
}

/** Adds light in half floats, where a million sparks do not clip, and gives it a halo. */
export function createGlow(regl: Regl): Exposure {
  const [scene, ...levels] = Array.from({ length: LEVELS + 1 }, () =>
    regl.framebuffer({
      color: regl.texture({ width: 1, height: 1, type: "half float", min: "linear", mag: "linear" }),
      depthStencil: false,
    }),
  );
  const intoScene = regl({ framebuffer: scene });
  const [shrink, spread] = [false, true].map((adding) =>
    regl<object, object, BlurProps>({
      ...FULL_SCREEN,
      frag: BLUR,
      framebuffer: regl.prop<BlurProps, "target">("target"),
      blend: { enable: adding, func: { src: "one", dst: "one" } },
      uniforms: {
        source: regl.prop<BlurProps, "source">("source"),
        reach: ({ viewportWidth, viewportHeight }: DefaultContext) =>
          [viewportWidth, viewportHeight].map((pixels) => (adding ? 1.5 : 0.5) / pixels),
      },
    }),
  );
  const develop = regl<object, object, { gain: number }>({
    ...FULL_SCREEN,
    frag: DEVELOP,
    uniforms: { scene, halo: levels[0], gain: regl.prop<{ gain: number }, "gain">("gain") },
  });
  const down = levels.map((target, level) => ({ source: levels[level - 1] ?? scene, target }));
  const up = down
    .slice(1)
    .map(({ source, target }) => ({ source: target, target: source }))
    .toReversed();

  return (drawScene, gain) => {
    const { drawingBufferWidth: width, drawingBufferHeight: height } = regl._gl;
    [scene, ...levels].forEach((target, level) => {
      target.resize(Math.max(width >> level, 1), Math.max(height >> level, 1));
    });
    intoScene(() => {
      regl.clear({ color: [0, 0, 0, 0] });
      drawScene();
    });
    for (const pass of down) shrink(pass);
    for (const pass of up) spread(pass);
    develop({ gain });
  };
}
