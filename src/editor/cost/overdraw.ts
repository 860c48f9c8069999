// Counts the fragments that a draw makes, in the stencil buffer, so that any shader is measured as it is.
import type { DrawCommand, Regl } from "regl";

export interface Overdraw {
  /** Fragments for each pixel of the view. */
  screens: number;
  /** Whether much of it lies in pixels whose count has stopped at 255, so that the true figure is higher. */
  isLeast: boolean;
}

const DEEPEST = 255;
const BITS = Array.from({ length: 8 }, (_, at) => ({ bit: 1 << at }));

export class OverdrawCounter {
  readonly #regl: Regl;
  readonly #counting: DrawCommand;
  /** A stencil buffer cannot be read, so each of its bits is added to the red channel. */
  readonly #addBit: DrawCommand;

  constructor(regl: Regl) {
    const bit = regl.prop<(typeof BITS)[number], "bit">("bit");
    this.#regl = regl;
    this.#counting = regl({
      stencil: {
        enable: true,
        func: { cmp: "always", ref: 0, mask: DEEPEST },
        op: { fail: "keep", zfail: "increment", zpass: "increment" },
      },
    });
    this.#addBit = regl({
      vert: "attribute vec2 corner; void main() { gl_Position = vec4(corner, 0.0, 1.0); }",
      frag: "precision highp float; uniform float bit; void main() { gl_FragColor = vec4(bit / 255.0); }",
      attributes: { corner: [-1, -1, 3, -1, -1, 3] },
      uniforms: { bit },
      count: 3,
      dither: false,
      depth: { enable: false },
      blend: { enable: true, func: { src: "one", dst: "one" } },
      stencil: {
        enable: true,
        func: (_: object, props: { bit: number }) => ({ cmp: "equal", ref: props.bit, mask: props.bit }),
      },
    } as object);
  }

  measure(draw: () => void): Overdraw {
    const regl = this.#regl;
    regl.clear({ depth: 1, stencil: 0 });
    this.#counting(draw);
    regl.clear({ color: [0, 0, 0, 0] });
    this.#addBit(BITS);
    const pixels = regl.read();
    let [fragments, stopped] = [0, 0];
    for (let red = 0; red < pixels.length; red += 4) {
      fragments += pixels[red];
      if (pixels[red] === DEEPEST) stopped += DEEPEST;
    }
    return { screens: fragments / (pixels.length / 4), isLeast: stopped > fragments / 10 };
  }
}
