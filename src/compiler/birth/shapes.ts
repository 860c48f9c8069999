// A random position in each shape that particles are born in.
import type { Shape, ShapeOf } from "../../format/generated/checked.js";
import { add, below, choose, lerp, mul, ratio, root, sineCosine, sub } from "../ir/arithmetic.js";
import { anyDirection, inCone, inPlane } from "./directions.js";
import { IDENTITY, placed, rotate, transformPoint } from "../ir/transforms.js";
import { onImage, onMesh, onPath, type ShapeSample } from "./pieces.js";
import { onText } from "./text.js";
import { viewport } from "../names.js";
import type { Scope } from "../scope.js";
import { apply, type Term } from "../ir/graph.js";
import { inDimensions, perAxis, times, unit, ZERO, type Vec } from "../ir/vectors.js";

function inBox(shape: Shape, size: Vec, scope: Scope, dimensions: number): ShapeSample {
  const inside = perAxis((axis) => sub(scope.random("xyz"[axis]), 0.5));
  if (!shape.surface) return { position: perAxis((axis) => mul(size[axis], inside[axis])) };
  const [x, y, z] = size;
  const [areaX, areaY, areaZ] = dimensions === 2 ? [y, x, 0] : [mul(y, z), mul(x, z), mul(x, y)];
  const face = mul(scope.random("face"), add(add(areaX, areaY), areaZ));
  const isX = below(face, areaX);
  const isXOrY = below(face, add(areaX, areaY));
  const edge = choose(below(scope.random("side"), 0.5), -0.5, 0.5);
  const shares = [
    choose(isX, edge, inside[0]),
    choose(isX, inside[1], choose(isXOrY, edge, inside[1])),
    choose(isXOrY, inside[2], edge),
  ];
  return { position: perAxis((axis) => mul(size[axis], shares[axis])) };
}

/** Between two radii, evenly by area (power 2) or by volume (power 3). */
function outward(
  shape: ShapeOf<"circle" | "sphere">,
  direction: Vec,
  power: number,
  scope: Scope,
): ShapeSample {
  const radius = scope.value("radius", shape.radius);
  if (shape.surface) return { position: times(direction, radius), direction };
  const hollow = ratio(scope.value("innerRadius", shape.innerRadius), radius);
  const filled = lerp(mul(mul(hollow, hollow), power === 3 ? hollow : 1), 1, scope.random("depth"));
  const share = power === 3 ? apply("cubeRoot", { x: filled }).result : root(filled);
  return { position: times(direction, mul(radius, share)), direction };
}

/** One draw sets both the position on the base and the tilt, so that particles fan outward. */
function onCone(shape: ShapeOf<"cone">, scope: Scope, dimensions: number): ShapeSample {
  const angle = scope.value("angle", shape.angle);
  const radius = scope.value("radius", shape.radius);
  const azimuth = scope.random("azimuth");
  if (dimensions === 2) {
    const side = shape.surface ? choose(below(azimuth, 0.5), -1, 1) : lerp(-1, 1, azimuth);
    const { sine, cosine } = sineCosine(mul(side, ratio(angle, 360)));
    return { position: [mul(side, radius), 0, 0], direction: [sine, cosine, 0] };
  }
  const share: Term = shape.surface ? 1 : scope.random("elevation");
  const { sine, cosine } = sineCosine(azimuth);
  return {
    position: times([cosine, 0, sine], mul(radius, root(share))),
    direction: inCone(angle, share, azimuth),
  };
}

function inOwnSpace(shape: Shape, scope: Scope, dimensions: number): ShapeSample {
  switch (shape.type) {
    case "point":
      return { position: ZERO, direction: anyDirection(scope, dimensions) };
    case "line": {
      const [from, to] = [scope.vector("from", shape.from), scope.vector("to", shape.to)];
      return { position: perAxis((axis) => lerp(from[axis], to[axis], scope.random("along"))) };
    }
    case "box":
      return inBox(shape, inDimensions(scope.vector("size", shape.size), dimensions), scope, dimensions);
    case "view":
      return {
        ...inBox(shape, [viewport("viewWidth"), viewport("viewHeight"), 0], scope, 2),
        direction: anyDirection(scope, 2),
      };
    case "circle":
      return outward(
        shape,
        inPlane(mul(scope.random("azimuth"), ratio(scope.value("arc", shape.arc), 360))),
        2,
        scope,
      );
    case "sphere":
      return outward(shape, anyDirection(scope, dimensions), dimensions, scope);
    case "cone":
      return onCone(shape, scope, dimensions);
    case "mesh":
      return onMesh(shape, scope);
    case "path":
      return onPath(shape, scope);
    case "image":
      return onImage(shape, scope);
    case "text":
      return onText(shape, scope);
  }
}

/** In the emitter's space, or for the shape `view` in the world's. */
export function sampleShape(shape: Shape, scope: Scope, dimensions: number): Required<ShapeSample> {
  const { position, direction = [0, 1, 0], tint = [1, 1, 1] } = inOwnSpace(shape, scope, dimensions);
  const transform = placed(
    IDENTITY,
    scope.vector("position", shape.position),
    scope.vector("rotation", shape.rotation),
  );
  const rotated = rotate(transform.basis, direction);
  return {
    position: inDimensions(transformPoint(transform, position), dimensions),
    direction: dimensions === 2 && rotated[2] !== 0 ? unit(inDimensions(rotated, 2)) : rotated,
    tint,
  };
}
