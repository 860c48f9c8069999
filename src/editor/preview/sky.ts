import type { DrawCommand } from "regl";
import type { StageObject } from "sparkdrift/regl";

/** The colour half way up the sky, which also stands for the sky as a background. */
export const SKY = "#8fbce6";

/** A daytime sky, from haze at the bottom to blue at the top. It is drawn in the stage so that every blend works on it. */
export function skyObject(): StageObject {
  let draw: DrawCommand;
  return {
    setup(regl) {
      draw = regl({
        vert: `attribute vec2 corner;
varying float height;
void main() {
  height = corner.y;
  gl_Position = vec4(corner, 1.0, 1.0);
}`,
        frag: `precision mediump float;
varying float height;
void main() {
  gl_FragColor = vec4((vec3(143.0, 188.0, 230.0) - height * vec3(76.0, 48.0, 16.0)) / 255.0, 1.0);
}`,
        attributes: { corner: [-1, -1, 3, -1, -1, 3] },
        count: 3,
        // It goes behind any object that is drawn already, and leaves the depth empty for soft particles.
        depth: { mask: false, func: "lequal" },
      });
    },
    draw: () => draw(),
  };
}
