import { describe, expect, test } from "vitest";
import { DISTORTION_RANGE } from "../../src/drawing/frame.js";
import { meshOf } from "../../src/world/draw/meshes.js";
import {
  batch,
  expectPixel,
  FROM_ABOVE,
  IDENTITY,
  openPainter,
  ORTHOGRAPHIC,
  PERSPECTIVE,
  ribbon,
  type Rgba,
} from "./scene.js";

const CUBE = { mode: "mesh", axis: "turn", mesh: meshOf("cube"), blend: "opaque" };
const FLAT = { mode: "flat", axis: "normal" };
const CLEAR: Rgba = [0, 0, 0, 0];
const SUN = { ambient: [0.2, 0.2, 0.2], sun: [0.8, 0.4, 0], toSun: [0.6, 0, 0.8] } as const;
const DARK = { ...SUN, ambient: [0, 0, 0], sun: [0, 0, 0] } as const;

/** Each covers the middle of the canvas, at z = 0. */
const FORMS = {
  billboard: (style = {}) => batch({ size: 32 }, style),
  point: (style = {}) => batch({ size: 32 }, { mode: "point", ...style }),
  stretched: (style = {}) =>
    batch({ size: 32, uy: 1 }, { mode: "stretched", axis: "velocity", stretch: 0, ...style }),
  ribbon: (style = {}) =>
    ribbon(
      [
        [
          [0, 16],
          [0, -16],
        ],
      ],
      32,
      style,
    ),
  flat: (style = {}) => batch({ size: 32, uz: 1 }, { ...FLAT, ...style }),
  mesh: (style = {}) => batch({ size: 32, z: -16 }, { ...CUBE, ...style }),
};
const ALL = Object.keys(FORMS) as (keyof typeof FORMS)[];
const ROUND = ALL.slice(0, 4);

describe("light", () => {
  test.each(["flat", "mesh"] as const)(
    "a %s takes ambient + sun × cosine, and a lamp's (1 − d / radius)²",
    (form) => {
      const { draw } = openPainter();
      const particles = FORMS[form]({ lit: true });
      expectPixel(draw(particles, { lighting: SUN }).at(0, 0), [0.84 * 255, 0.52 * 255, 51]);
      const lights = { count: 2, places: new Float32Array(32), colors: new Float32Array(24) };
      // One in front at a distance of 10 with a cosine of 0.8, and one behind.
      lights.places.set([6.5, 0.5, 8, 40, 0, 0, -5, 40]);
      lights.colors.set([1, 2, 0, 0, 0, 1]);
      const share = 255 * 0.75 ** 2 * 0.8;
      expectPixel(draw(particles, { lighting: DARK, lights }).at(0, 0), [share, 2 * share, 0]);
      expectPixel(draw(FORMS[form](), { lighting: DARK }).at(0, 0), [255, 255, 255]);
    },
  );

  test.each(ROUND)(
    "a %s is shaded as round: by the cosine if opaque, else with the light wrapped",
    (form) => {
      const { draw } = openPainter();
      for (const x of [-15, 0, 9]) {
        const across = (x + 0.5) / 16;
        const cosine = 0.6 * across + 0.8 * Math.sqrt(1 - across ** 2 - (form === "ribbon" ? 0 : 1 / 1024));
        const pixel = (blend: string) => draw(FORMS[form]({ lit: true, blend }), { lighting: SUN }).at(x, 0);
        expectPixel(pixel("opaque"), [255 * (0.2 + 0.8 * Math.max(cosine, 0))]);
        expectPixel(pixel("alpha"), [255 * (0.2 + 0.4 * (1 + cosine))]);
      }
    },
  );
});

describe("fog", () => {
  const fog = { color: [0, 0, 1], near: 22, far: 62 } as const;

  test.each(ALL)("a %s a quarter of the way from near to far takes a quarter of it", (form) => {
    const { draw } = openPainter();
    expectPixel(draw(FORMS[form](), { ...PERSPECTIVE, fog }).at(0, 0), [191, 191, 255]);
    expectPixel(draw(FORMS[form]({ fog: false }), { ...PERSPECTIVE, fog }).at(0, 0), [255, 255, 255]);
  });

  test.each(["additive", "screen", "multiply", { src: "one", dst: "one" }])(
    "%j fades to nothing",
    (blend) => {
      const far = batch({ z: -40, size: 32, g: 0 }, { blend });
      expectPixel(
        openPainter()
          .draw(far, { ...PERSPECTIVE, fog }, [0.2, 0.2, 0.2, 1])
          .at(0, 0),
        [51, 51, 51],
      );
    },
  );
});

describe("softness", () => {
  test.each([
    ["perspective", PERSPECTIVE],
    ["orthographic", { view: IDENTITY, projection: ORTHOGRAPHIC }],
  ])("in %s, a particle fades smoothly toward the wall behind it", (_, camera) => {
    const { regl, paint, draw } = openPainter(["WEBGL_depth_texture"]);
    const depth = regl.texture({ width: 64, height: 64, format: "depth", type: "uint32" });
    // The wall fills the left half.
    const wall = batch({ x: -50, z: -2, size: 100 }, { blend: "opaque" });
    regl({ framebuffer: regl.framebuffer({ width: 64, height: 64, depth }) })(() => paint(wall, camera));
    for (const form of ALL.slice(0, 5)) {
      const image = draw(FORMS[form]({ softness: 8 }), { ...camera, depth });
      // smoothstep(1/4) = 5/32.
      expectPixel(image.at(-8, 0), [(255 * 5) / 32]);
      expectPixel(image.at(8, 0), [255]);
    }
    expectPixel(draw(FORMS.billboard({ softness: 8 }), camera).at(-8, 0), [255]);
  });
});

describe("brightness", () => {
  test.each(["alpha", "additive", "opaque"])("%s passes 1 in a floating-point target", (blend) => {
    const { regl, paint } = openPainter(["OES_texture_float", "WEBGL_color_buffer_float", "EXT_float_blend"]);
    regl({ framebuffer: regl.framebuffer({ width: 64, height: 64, colorType: "float" }) })(() => {
      paint(batch({ g: 0.5, b: 0 }, { blend, brightness: 3 }), {}, CLEAR);
      expect([...regl.read({ x: 32, y: 32, width: 1, height: 1 })]).toEqual([3, 1.5, 0, 1]);
    });
  });

  test.each(["alpha", "additive", "opaque"])("with %s, so does a colour above 1", (blend) => {
    const { regl, paint } = openPainter(["OES_texture_float", "WEBGL_color_buffer_float", "EXT_float_blend"]);
    regl({ framebuffer: regl.framebuffer({ width: 64, height: 64, colorType: "float" }) })(() => {
      paint(batch({ r: [3], g: 0.75, b: -2, a: [4] }, { blend, brightness: 2 }), {}, CLEAR);
      expect([...regl.read({ x: 32, y: 32, width: 1, height: 1 })]).toEqual([6, 1.5, 0, 1]);
    });
  });

  test.each(["alpha", "additive", "screen"])(
    "%s leaves no channel above alpha on a transparent canvas",
    (blend) => {
      const glow = batch({ size: 40, g: 0.5, a: 0.25 }, { blend, brightness: 3, texture: "soft" });
      const image = openPainter().draw(glow, {}, CLEAR);
      expectPixel(image.at(0, 0), [190, 95, 190]);
      expect(image.data.every((value, at) => value <= image.data[at | 3])).toBe(true);
    },
  );
});

test("blend factors multiply the premultiplied colour and the colour behind", () => {
  const { draw } = openPainter();
  const pixel = (src: string, dst: string) =>
    draw(batch({ r: 0.8, a: 0.5 }, { blend: { src, dst } }), {}, [0.6, 0, 0, 1]).at(0, 0);
  expectPixel(pixel("dstColor", "srcColor"), [255 * 2 * 0.4 * 0.6, 0, 0, 255]);
  expectPixel(pixel("oneMinusDstColor", "oneMinusSrcAlpha"), [255 * (0.4 * 0.4 + 0.3), 128, 128, 255]);
});

describe("techniques", () => {
  test("normals are those of opaque layers, in the view's axes", () => {
    const { draw } = openPainter();
    const technique = "normals";
    for (const form of ALL) {
      const [x, y, z] = draw(FORMS[form]({ blend: "opaque" }), { technique }).at(0, 0);
      expect(Math.hypot(x - 128, y - 128, z - 255)).toBeLessThan(7);
      expect(draw(FORMS[form]({ blend: "alpha" }), { technique }).measure().sum).toBe(0);
    }
    const tilted = batch({ size: 20, ux: 0.6, uy: 0.8 }, { ...FLAT, blend: "opaque" });
    expectPixel(draw(tilted, { technique, view: FROM_ABOVE }).at(0, 0), [204, 128, 230]);
  });

  test.each(ALL.slice(0, 5))(
    "a %s with distortion is unseen, and pushes outward by that share of its size",
    (form) => {
      const { draw } = openPainter();
      const lens = FORMS[form]({ distortion: 0.1 });
      expect(draw(lens).measure().sum).toBe(0);
      const image = draw([lens, batch()], { ...PERSPECTIVE, technique: "distortion" }, CLEAR);
      const shift = (x: number, y: number) => {
        const [r, g, b, a] = image.at(x, y).map((value) => (value / 255) * DISTORTION_RANGE * 64);
        return [r - b, g - a];
      };
      expect(shift(14, 0)[0]).toBeCloseTo(3.2, 0);
      expect(shift(-15, 0)[0]).toBeCloseTo(-3.2, 0);
      if (form !== "ribbon") expect(shift(0, -15)[1]).toBeCloseTo(-3.2, 0);
      expect(Math.hypot(...shift(0, 0))).toBeLessThan(0.8);
      expect(shift(20, 0)).toEqual([0, 0]);
    },
  );

  test("a mesh distorts along its normals, weighted by its alpha", () => {
    const ball = batch(
      { size: 32, a: 0.5 },
      { ...CUBE, mesh: meshOf({ positions: [0, 0, 0, 1, 0, -1, 0, 1, 0] }), blend: "alpha", distortion: 0.1 },
    );
    const [right] = openPainter().draw(ball, { technique: "distortion" }, CLEAR).at(4, 4);
    expect((right / 255) * DISTORTION_RANGE * 64).toBeCloseTo(0.5 * 3.2 * Math.SQRT1_2, 1);
  });

  test("an unknown technique, or a culled batch, draws nothing", () => {
    const { draw } = openPainter();
    expect(draw(batch({}, { blend: "opaque" }), { technique: "velocity" }).measure().sum).toBe(0);
    expect(draw({ ...batch(), visible: false }).measure().sum).toBe(0);
  });
});
