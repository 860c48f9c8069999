import type { DefaultContext, DrawCommand, Regl } from "regl";
import type { Pass } from "sparkdrift/regl";
import type { Mesh } from "./meshes.js";
import { FRAGMENT, LIGHTS, VERTEX } from "./shaders.js";

/** The uniforms that differ from shape to shape. */
export interface Surface {
  centre: number[];
  inner: number[];
  rounding: number;
  /** Radians about y. */
  turn: number;
  color: number[];
  gloss: number;
  tile: number;
  isGround: boolean;
}

export interface Props extends Surface {
  pass: Pass | null;
}

export type Command = DrawCommand<DefaultContext, Props>;

const OWN = ["centre", "inner", "rounding", "turn", "color", "gloss", "tile", "isGround"] as const;

/** regl takes an array of uniforms one item at a time. */
function item(list: Float32Array, index: number, out: Float32Array): Float32Array {
  for (let at = 0; at < out.length; at++) out[at] = list[index * out.length + at];
  return out;
}

function compile(regl: Regl, { vertices, triangles }: Mesh): Command {
  const buffer = regl.buffer(vertices);
  const fogRange = new Float32Array(2);
  const fromPass: Record<string, (pass: Pass) => unknown> = {
    view: ({ camera }) => camera.view,
    projection: ({ camera }) => camera.projection,
    eye: ({ camera }) => camera.position,
    ambient: ({ lighting }) => lighting.ambient,
    sun: ({ lighting }) => lighting.sun,
    toSun: ({ lighting }) => lighting.toSun,
    fogColor: ({ fog, lighting }) => fog?.color ?? lighting.ambient,
    fogRange({ fog }) {
      fogRange[0] = fog ? fog.near : 0;
      fogRange[1] = fog ? 1 / (fog.far - fog.near) : 0;
      return fogRange;
    },
    showsNormals: ({ technique }) => technique === "normals",
  };
  for (let index = 0; index < LIGHTS; index++) {
    const [place, color] = [new Float32Array(4), new Float32Array(3)];
    fromPass[`lightPlaces[${index}]`] = ({ lights }) => item(lights.places, index, place);
    fromPass[`lightColors[${index}]`] = ({ lights }) => item(lights.colors, index, color);
  }

  const uniforms: Record<string, (context: DefaultContext, props: Props) => unknown> = {
    viewportHeight: ({ viewportHeight }) => viewportHeight,
  };
  for (const name of OWN) uniforms[name] = (_, props) => props[name];
  for (const name in fromPass) uniforms[name] = (_, { pass }) => pass && fromPass[name](pass);
  return regl<object, object, Props>({
    vert: VERTEX,
    frag: FRAGMENT,
    uniforms,
    attributes: { normal: { buffer, stride: 24 }, corner: { buffer, stride: 24, offset: 12 } },
    ...(triangles ? { elements: regl.elements(triangles) } : { count: vertices.length / 6 }),
    cull: { enable: true },
    blend: { enable: true, func: { src: "one", dst: "one minus src alpha" } },
  });
}

/** Gives the command that draws a mesh. Each regl has one, which goes when the regl does. */
export function material(makeMesh: () => Mesh): (regl: Regl) => Command {
  const commands = new WeakMap<Regl, Command>();
  return (regl) => {
    const command = commands.get(regl) ?? compile(regl, makeMesh());
    commands.set(regl, command);
    return command;
  };
}
