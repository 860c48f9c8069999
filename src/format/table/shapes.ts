// Where particles are born.
import type { ShapeOf } from "../generated/checked.js";
import {
  bytes,
  choice,
  extent,
  flag,
  group,
  key,
  list,
  number,
  numbers,
  point,
  required,
  text,
  value,
  vector,
} from "../kinds.js";
import { LONGEST_TEXT } from "../limits.js";
import { fontSizeOf, meshRule } from "../rules.js";
import type { Group, Keys, Refuse, Tagged } from "../kinds.js";
import { exceeds, largestLiteral, smallestLiteral } from "../values.js";
import { found } from "../wording.js";

export const placement: Keys = {
  position: key(vector, { unit: "u", doc: "The position of its centre." }, {}),
  rotation: key(vector, { unit: "°", doc: "Euler degrees, in XYZ order." }, {}),
};

export const triangles: Keys = {
  positions: required(numbers({}, 9), "x, y and z of each vertex."),
  indices: key(
    numbers({ min: 0, whole: true }, 3),
    "Three vertices for each triangle. Without it, they are taken in order.",
  ),
};

function shape(doc: string, keys: Keys, rule?: Group["rule"]): Group {
  const surface = key(flag, "Spawns only on the surface or rim, if the shape has an interior.", false);
  return group(undefined, { ...keys, ...placement, surface }, { doc, rule });
}

const radii: Keys = {
  radius: key(value({ min: 0 }), { unit: "u", doc: "From the centre to the edge." }, 1),
  innerRadius: key(value({ min: 0 }), { unit: "u", doc: "Leaves the middle empty." }, 0),
};

function radiiRule({ radius, innerRadius }: ShapeOf<"sphere">, refuse: Refuse): void {
  if (!exceeds(innerRadius, radius)) return;
  refuse(
    "innerRadius",
    `expected at most the radius, ${smallestLiteral(radius)}, found ${largestLiteral(innerRadius)}`,
  );
}

function imageRule({ width, height, data }: ShapeOf<"image">, refuse: Refuse): void {
  if (data.length !== width * height * 4) {
    refuse(
      "data",
      `expected ${width * height * 4} bytes, 4 for each of ${width}×${height} pixels, found ${data.length}`,
    );
  }
  for (let alpha = 3; alpha < data.length; alpha += 4) if (data[alpha] > 0) return;
  refuse("data", "the image is wholly transparent, so there is nowhere to give birth");
}

function textRule({ text, font }: ShapeOf<"text">, refuse: Refuse): void {
  if (!text.trim()) refuse("text", "the text is blank, so there is nowhere to give birth");
  if (text.length > LONGEST_TEXT)
    refuse("text", `expected at most ${LONGEST_TEXT} characters, found ${text.length}`);
  if (!(fontSizeOf(font) >= 1 && fontSizeOf(font) <= 10000))
    refuse(
      "font",
      `expected a CSS font with a size from 1px to 10000px, such as "bold 100px Inter", found ${found(font)}`,
    );
}

const pixels = number({ min: 1, max: 2048, whole: true });

export const birthShape: Tagged = {
  is: "tagged",
  name: "Shape",
  noun: "shape",
  defaultType: "point",
  variants: {
    point: shape("Particles leave in any direction.", {}),
    line: shape("Particles leave along +y.", {
      from: key(vector, { unit: "u", doc: "One end." }, { x: -0.5 }),
      to: key(vector, { unit: "u", doc: "The other end." }, { x: 0.5 }),
    }),
    box: shape("Particles leave along +y.", {
      size: key(extent, { unit: "u", doc: "Full extents." }, { x: 1, y: 1, z: 1 }),
    }),
    circle: shape(
      "In the xy plane. Particles leave outward.",
      {
        ...radii,
        arc: key(value({ min: 0, max: 360 }), { unit: "°", doc: "Degrees, counter-clockwise from +x." }, 360),
      },
      radiiRule,
    ),
    sphere: shape("Particles leave outward.", radii, radiiRule),
    cone: shape("A cone about +y. Particles leave its base outward, uniformly by solid angle.", {
      angle: key(value({ min: 0, max: 180 }), { unit: "°", doc: "The half angle, in degrees." }, 25),
      radius: key(value({ min: 0 }), { unit: "u", doc: "The radius of its base." }, 0),
    }),
    mesh: shape(
      "Spawns uniformly over the area of its triangles. Particles leave along the normal of a counter-clockwise face.",
      triangles,
      meshRule,
    ),
    path: shape("Spawns uniformly along a polyline. Particles leave along +y.", {
      points: required(list(point, 2), "The corners, in order."),
      closed: key(flag, "Joins the last point to the first.", false),
    }),
    view: shape(
      "The rectangle of `world.viewport`, wherever the emitter is. Particles leave in any direction in the xy plane, and their positions scale with it when it is resized.",
      {},
    ),
    image: shape(
      "Spawns in the xy plane, in proportion to each pixel's alpha. Particles leave along +y.",
      {
        width: required(pixels, "In pixels."),
        height: required(pixels, "In pixels."),
        data: required(bytes(4), "RGBA bytes, row by row from the top, as in `ImageData`."),
        size: key(value({ min: 0 }), {
          unit: "u",
          doc: "The full width, in units. Without it, a pixel is one unit.",
        }),
        useColor: key(flag, "Multiplies each particle's colour by its pixel's.", false),
        even: key(flag, "Spaces particles evenly instead of at random, whatever their number.", false),
      },
      imageRule,
    ),
    text: shape(
      "Fills text evenly, in the xy plane, centred on the bounds of its glyphs. Particles leave along +y.",
      {
        text: key(text, "`\\n` begins a new line.", "Hello"),
        font: key(text, "A CSS font, with its size in px.", "bold 100px sans-serif"),
        size: key(value({ min: 0 }), {
          unit: "u",
          doc: "The full width, in units. Without it, a px is one unit.",
        }),
        maxWidth: key(value({ min: 0 }), {
          unit: "u",
          doc: 'The text shrinks to fit this width, such as `"viewWidth * 0.9"`.',
        }),
        maxHeight: key(value({ min: 0 }), { unit: "u", doc: "The text shrinks to fit this height." }),
        align: key(choice("left", "center", "right"), "How the lines are aligned with each other.", "center"),
        lineHeight: key(
          number({ min: 0, max: 10 }),
          "The line spacing, as a multiple of the font size.",
          1.2,
        ),
        useColor: key(flag, "Multiplies each particle's colour by an emoji's. Letters are white.", false),
      },
      textRule,
    ),
  },
};
