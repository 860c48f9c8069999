// The keys of a layer that say how it is drawn.
import {
  colorValue,
  choice,
  colorOrParam,
  curve,
  direction,
  flag,
  group,
  key,
  list,
  number,
  numberOrParam,
  numbers,
  orParam,
  required,
  text,
  union,
  value,
  vector,
  type Bounds,
  type Kind,
} from "../kinds.js";
import { modelRule, spriteRule } from "../rules.js";
import { changingKey } from "./changing.js";
import { dissolve, gradient, texture, tile } from "./material.js";

const cells = number({ min: 1, max: 256, whole: true });

const rectangle = group("FrameRectangle", {
  x: required(number({ min: 0, whole: true }), { unit: "px", doc: "Pixels from the left." }),
  y: required(number({ min: 0, whole: true }), { unit: "px", doc: "Pixels from the top." }),
  width: required(number({ min: 1, whole: true }), { unit: "px", doc: "In pixels." }),
  height: required(number({ min: 1, whole: true }), { unit: "px", doc: "In pixels." }),
});

export const sprite = group(
  "Sprite",
  {
    texture: key(
      texture,
      "A built-in name such as `soft` or `smoke`, emoji, a registered name or a URL.",
      "soft",
    ),
    columns: key(cells, "Columns in the sprite sheet.", 1),
    rows: key(cells, "Rows in the sprite sheet.", 1),
    frames: key(
      union(undefined, number({ min: 1, whole: true }), list(rectangle, 1, 4096)),
      "How many cells are used, left to right from the top; all by default. Or each frame's rectangle in the texture: `size` is then the width of the widest, and the others are in proportion.",
    ),
    fps: key(value({ min: 0 }), {
      unit: "/s",
      doc: "frame = (startFrame + floor(age · fps)) mod frames. Without it, the frames play once over the life.",
    }),
    startFrame: key(
      union(undefined, value({ min: 0, whole: true }), choice("random")),
      "The frame at birth, from 0.",
      0,
    ),
    blendFrames: key(flag, "Fades each frame into the next.", false),
    pivot: key(
      group("Pivot", { x: key(number(), "", 0), y: key(number(), "", 0) }),
      "The point of the texture that sits at the particle's position and is its centre of rotation, in widths and heights from its centre. y = −0.5 is the bottom edge.",
      {},
    ),
    filter: key(choice("linear", "nearest"), "`nearest` keeps pixel art crisp.", "linear"),
    scroll: key(vector, {
      unit: "/s",
      doc: "Scrolls the texture right and up, in repeats per second.",
    }),
    tile: key(tile, "How many times the texture repeats horizontally and vertically."),
  },
  { rule: spriteRule },
);

const factor = choice(
  "zero",
  "one",
  "srcColor",
  "oneMinusSrcColor",
  "srcAlpha",
  "oneMinusSrcAlpha",
  "dstColor",
  "oneMinusDstColor",
  "dstAlpha",
  "oneMinusDstAlpha",
);

const blend = union(
  "Blend",
  choice("alpha", "additive", "glow", "multiply", "screen", "opaque"),
  group("BlendFactors", {
    src: required(factor, "Multiplies the particle's premultiplied colour."),
    dst: required(factor, "Multiplies the colour behind it."),
  }),
);

const model = group(
  "Model",
  {
    positions: required(
      numbers({}, 9),
      "x, y and z of each vertex, from the particle's centre, in multiples of `size`.",
    ),
    indices: key(
      numbers({ min: 0, whole: true }, 3),
      "Three vertices for each counter-clockwise triangle. Without it, they are taken in order.",
    ),
    normals: key(numbers({}, 9), "x, y and z for each vertex. Without them, faces are flat."),
    uvs: key(numbers({}, 6), "Two numbers for each vertex: from the texture's left, and from its bottom."),
  },
  { rule: modelRule, takesGeometry: true },
);

function changingVector(name: string, bounds: Bounds, fallback: number): Kind {
  const axis = changingKey(name, value(bounds), number(bounds), fallback, "");
  return orParam(group(`${name}Vector`, { x: axis, y: axis, z: axis }), "vector", bounds);
}

export const render = group("Render", {
  mode: key(
    choice("billboard", "stretched", "flat", "point", "mesh", "ribbon", "none"),
    "`point` is the fastest; `none` is simulated but not drawn.",
    "billboard",
  ),
  blend: key(
    blend,
    "`alpha`, or `opaque` for a mesh, by default. `glow` is light that keeps its colour on white.",
  ),
  sort: key(
    union(undefined, flag, choice("depth", "oldestInFront")),
    "`true` or `depth` draws the farthest first. Otherwise the newest are in front.",
    false,
  ),
  order: key(number(), "Layers with a higher order are drawn later, among those of all effects.", 0),
  axis: key(
    direction,
    "Rotates with the emitter. For a billboard, its locked up vector. For `flat`, its normal; by default it is horizontal and points along its velocity. For a mesh, its rotation axis; random by default. For a ribbon, the direction of its width; by default it faces the camera.",
  ),
  align: key(
    choice("velocity"),
    "Points a mesh's +y along its velocity. At rest, it keeps its last direction.",
  ),
  scale: key(changingVector("Scale", { min: 0 }, 1), "Multiplies a mesh's size along each of its own axes."),
  turn: key(changingVector("Turn", {}, 0), {
    unit: "°",
    doc: "Rotates a mesh relative to its emitter: Euler degrees, in XYZ order.",
  }),
  material: key(
    text,
    "For a mesh in three.js, the name of a material in `view.materials`. If there is none, the layer is drawn as usual.",
  ),
  smooth: key(flag, "Curves a ribbon between its particles.", false),
  aspect: key(number({ above: 0 }), "Multiplies the height, which is the length of a stretched particle.", 1),
  stretch: key(
    number({ min: 0 }),
    {
      unit: "s",
      doc: "A stretched particle is longer by the distance that it travels in this many seconds.",
    },
    0.05,
  ),
  mesh: key(
    union(undefined, choice("cube", "sphere", "rock", "shard", "ring", "cylinder", "cone", "arc"), model),
    "For mode `mesh`. A program may give a three.js `BufferGeometry`.",
    "cube",
  ),
  brightness: key(numberOrParam({ min: 0 }), "Multiplies the colour. Above 1, it feeds a bloom.", 1),
  softness: key(
    number({ min: 0 }),
    { unit: "u", doc: "Fades out within this distance of the geometry behind." },
    0,
  ),
  gradient: key(
    gradient,
    "A gradient map: the texture's brightness selects a colour, from black or transparent to white. The particle's colour multiplies it.",
  ),
  dissolve: key(dissolve, "Erodes the particle, using a texture as the mask."),
  lit: key(flag, "Shades the particle with the scene's lights. On by default only for meshes."),
  fog: key(flag, "Applies the scene's fog.", true),
  distortion: key(
    number({ min: 0 }),
    "Above 0 the layer is invisible, and displaces the image behind it by up to this fraction of a particle's size. It needs the distortion filter, or `readScene` in three.js.",
    0,
  ),
});

const overLength = (literal: Kind): Kind => union(undefined, literal, curve(literal));

export const trail = group("Trail", {
  duration: key(
    number({ min: 0.001 }),
    { unit: "s", doc: "Seconds of the particle's path that it shows." },
    0.5,
  ),
  segments: key(
    number({ min: 1, max: 64, whole: true }),
    "The number of segments, each of equal duration.",
    12,
  ),
  width: key(
    overLength(number({ min: 0 })),
    "Multiplies the particle's size. A curve runs from head to tail.",
    [1, 0],
  ),
  color: key(overLength(colorOrParam), "Multiplies the particle's colour.", "#ffffff"),
  alpha: key(overLength(number({ min: 0, max: 1 })), "Multiplies the particle's alpha.", [1, 0]),
  inheritColor: key(flag, "With `false`, the trail ignores the particle's colour.", true),
  texture: key(texture, "The texture's top is at the trail's head.", "soft"),
  blend: key(blend, "The layer's by default, or `alpha` behind an opaque mesh."),
});

export const links = group("Links", {
  distance: key(
    value({ min: 0 }),
    {
      unit: "u",
      doc: "The longest link. A line's alpha falls linearly to 0 at this length. It is one value for the whole emitter.",
    },
    100,
  ),
  width: key(
    value({ min: 0 }),
    { unit: "u", doc: "The line's width: the mean of its two particles' values." },
    1,
  ),
  color: key(
    colorValue,
    "The line's colour: the mean of its two particles' values. By default, their own colours.",
  ),
  alpha: key(
    value({ min: 0, max: 1 }),
    "The alpha of a line of length 0: the smaller of its two particles' values. The particles' own `alpha` is ignored.",
    1,
  ),
  pointerDistance: key(
    value({ min: 0 }),
    { unit: "u", doc: "As `distance`, for lines from the pointer to the particles near it." },
    0,
  ),
  pointerAlpha: key(value({ min: 0, max: 1 }), "As `alpha`, for lines from the pointer.", 1),
});

export const light = group("Light", {
  intensity: key(
    value({ min: 0 }),
    "Multiplies the particle's colour and alpha to give the light. An expression is evaluated every frame.",
    1,
  ),
  radius: key(value({ min: 0 }), { unit: "u", doc: "The distance at which the light falls to 0." }, 5),
  color: key(colorOrParam, "Replaces the particle's colour."),
  count: key(
    number({ min: 1, max: 8, whole: true }),
    "How many of the layer's brightest particles cast light.",
    2,
  ),
});
