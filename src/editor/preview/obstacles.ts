// Draws the meshes that particles collide with, as a game would: solid, and hiding what is behind them.
import type { Buffer, DrawCommand, Regl } from "regl";
import type { Pass, StageObject } from "sparkdrift/regl";
import { Matrix4, Triangle, Vector3 } from "three";
import type { JsonObject } from "../document/json.js";
import { cornersOf, perMesh } from "../geometry/triangles.js";
import type { Gizmo } from "../viewport/gizmo.js";

const VERTEX = `attribute vec3 position, normal;
uniform mat4 model, view, projection;
varying float light;
void main() {
  vec3 facing = (view * model * vec4(normal, 0.0)).xyz;
  light = 0.5 + 0.5 * dot(facing, normalize(vec3(-0.4, 0.7, 0.6)));
  gl_Position = projection * view * model * vec4(position, 1.0);
}`;
const FRAGMENT = `precision mediump float;
uniform float alpha;
varying float light;
void main() {
  gl_FragColor = vec4(mix(vec3(0.13, 0.15, 0.19), vec3(0.5, 0.55, 0.63), light * light), 1.0) * alpha;
}`;

/** The position and the face's normal at each corner. */
const verticesOf = perMesh((mesh: JsonObject) => {
  const corners = cornersOf(mesh);
  const vertices = new Float32Array(2 * corners.length);
  const [triangle, normal] = [new Triangle(), new Vector3()];
  const points = [triangle.a, triangle.b, triangle.c];
  for (let first = 0; first < corners.length; first += 9) {
    points.forEach((point, at) => point.fromArray(corners, first + 3 * at));
    triangle.getNormal(normal);
    points.forEach((point, at) => {
      point.toArray(vertices, 2 * first + 6 * at);
      normal.toArray(vertices, 2 * first + 6 * at + 3);
    });
  }
  return vertices;
});

interface Props extends Pick<Pass["camera"], "view" | "projection"> {
  buffer: Buffer;
  count: number;
  model: number[];
  isSolid: boolean;
  face: "front" | "back";
}

export class Obstacles implements StageObject {
  /** The gizmos of the mesh shapes to draw. */
  gizmos: Gizmo[] = [];
  #buffers = new Map<Float32Array, Buffer>();
  #draw: DrawCommand | undefined;

  setup(regl: Regl): void {
    const prop =
      <Key extends keyof Props>(key: Key): ((context: object, props: Props) => Props[Key]) =>
      (_, props) =>
        props[key];
    const attribute =
      (offset: number) =>
      (_: object, { buffer }: Props) => ({ buffer, offset, stride: 24 });
    this.#draw = regl({
      vert: VERTEX,
      frag: FRAGMENT,
      attributes: { position: attribute(0), normal: attribute(12) },
      uniforms: {
        model: prop("model"),
        view: prop("view"),
        projection: prop("projection"),
        alpha: (_: object, { isSolid }: Props) => (isSolid ? 1 : 0.2),
      },
      count: prop("count"),
      cull: { enable: true, face: prop("face") },
      depth: { mask: prop("isSolid") },
      blend: { enable: true, func: { src: "one", dst: "one minus src alpha" } },
    } as object);
  }

  dispose(): void {
    for (const buffer of this.#buffers.values()) buffer.destroy();
    this.#buffers.clear();
  }

  draw({ regl, camera: { view, projection } }: Pass): void {
    const kept = new Map<Float32Array, Buffer>();
    for (const { value, center, turn, flat } of this.gizmos) {
      const vertices = verticesOf(value);
      const buffer = kept.get(vertices) ?? this.#buffers.get(vertices) ?? regl.buffer(vertices);
      kept.set(vertices, buffer);
      const model = new Matrix4().compose(center, turn, new Vector3(1, 1, 1)).elements;
      const props = { view, projection, buffer, model, count: vertices.length / 6 };
      // A face that is seen from behind is faint, so that a room can be looked into. So is all that a 2D effect passes by.
      this.#draw!({ ...props, face: "back", isSolid: !flat });
      this.#draw!({ ...props, face: "front", isSolid: false });
    }
    for (const [vertices, buffer] of this.#buffers) if (!kept.has(vertices)) buffer.destroy();
    this.#buffers = kept;
  }
}
