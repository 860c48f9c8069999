import type { DrawBatch } from "sparkdrift";
import { glowing } from "./glowing.js";

/** Still dots that give a scene depth. They are batches, so the particle renderer draws them. */
export type Scenery = readonly DrawBatch[];

type Triple = readonly [number, number, number];

interface Dot {
  x: number;
  y: number;
  z: number;
  a: number;
}

function dotBatch(dots: Dot[], size: number, [r, g, b]: Triple): DrawBatch {
  const [x, y, z, a] = (["x", "y", "z", "a"] as const).map((key) =>
    Float32Array.from(dots, (dot) => dot[key]),
  );
  return {
    count: dots.length,
    attributes: { x, y, z, age: 0, life: 1, size, rotation: 0, ux: 0, uy: 0, uz: 0, frame: 0, r, g, b, a },
    sizeCurve: null,
    colorCurve: null,
    style: { ...glowing("point"), texture: "circle" },
    visible: true,
    vertices: null,
  };
}

/** Rings about the origin at y = 0, fading towards `radius`. */
export function dottedFloor(radius: number, color: Triple): DrawBatch {
  const dots: Dot[] = [];
  for (let ring = 0.6; ring < radius; ring += 0.3 + 0.3 * ring) {
    const count = Math.round(40 + ring * 30);
    for (let index = 0; index < count; index++) {
      const angle = (2 * Math.PI * index) / count;
      dots.push({ x: ring * Math.cos(angle), y: 0, z: ring * Math.sin(angle), a: 0.7 * (1 - ring / radius) });
    }
  }
  return dotBatch(dots, 0.025, color);
}

/** One large soft light. */
export function haze([x, y, z]: Triple, size: number, color: Triple): DrawBatch {
  return { ...dotBatch([{ x, y, z, a: 1 }], size, color), style: glowing("billboard") };
}

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const SPHERE_DOTS = 300;

/** Dots spread evenly over a sphere, on a Fibonacci spiral. */
export function dottedSphere([x, y, z]: Triple, radius: number, color: Triple): DrawBatch {
  const dots = Array.from({ length: SPHERE_DOTS }, (_, index) => {
    const height = 1 - (2 * index + 1) / SPHERE_DOTS;
    const ring = radius * Math.sqrt(1 - height * height);
    const angle = index * GOLDEN_ANGLE;
    return { x: x + ring * Math.cos(angle), y: y + radius * height, z: z + ring * Math.sin(angle), a: 0.75 };
  });
  return dotBatch(dots, 0.02, color);
}
