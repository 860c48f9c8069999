// The wire drawing of each shape, as lines through points in the world.
import { MathUtils, Quaternion, Vector3 } from "three";
import { listOf } from "../document/json.js";
import { boundsOf, cornersOf, sectionOf, triangleCount } from "../geometry/triangles.js";
import type { Gizmo } from "./gizmo.js";
import type { Lens } from "./view.js";

type Lines = Vector3[][];

const v = (x = 0, y = 0, z = 0): Vector3 => new Vector3(x, y, z);
const [X, Y, Z] = [v(1), v(0, 1), v(0, 0, 1)];
/** A mesh with more triangles is outlined by its bounds. */
const MOST_WIRES = 60;

function ring(center: Vector3, normal: Vector3, radius: number, degrees = 360): Vector3[] {
  const turn = new Quaternion().setFromUnitVectors(Z, normal);
  return Array.from({ length: 49 }, (_, step) => {
    const angle = MathUtils.degToRad((degrees * step) / 48);
    return v(Math.cos(angle), Math.sin(angle)).multiplyScalar(radius).applyQuaternion(turn).add(center);
  });
}

function box({ x, y, z }: Vector3): Lines {
  const corners = [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
    [-1, -1],
  ];
  const [front, back] = [z / 2, -z / 2].map((depth) =>
    corners.map(([a, b]) => v((a * x) / 2, (b * y) / 2, depth)),
  );
  return z ? [front, back, ...front.slice(1).map((corner, at) => [corner, back[at + 1]])] : [front];
}

/** A length for what has none of its own, which keeps its size on the screen. */
export const reachOf = (gizmo: Gizmo, lens: Lens): number => 70 * lens.pixelAt(gizmo.center);

export function coneRim(gizmo: Gizmo, lens: Lens): Vector3 {
  const angle = MathUtils.degToRad(gizmo.number("angle"));
  return v(Math.sin(angle), Math.cos(angle))
    .multiplyScalar(1.4 * reachOf(gizmo, lens))
    .add(v(gizmo.number("radius")));
}

function inOwnAxes(gizmo: Gizmo, lens: Lens): Lines {
  const { flat, value } = gizmo;
  const [radius, reach] = [gizmo.number("radius"), reachOf(gizmo, lens)];
  const facing = lens.back.clone().applyQuaternion(gizmo.turn.clone().invert());
  const radii = [radius, gizmo.number("innerRadius")].filter((each) => each > 0);
  const ball = (center: Vector3, size: number): Lines =>
    (flat ? [Z] : [facing, Y]).map((normal) => ring(center, normal, size));
  switch (gizmo.type) {
    case "circle":
      return radii.map((each) => ring(v(), Z, each, gizmo.number("arc")));
    case "line":
      return [[gizmo.vector("from"), gizmo.vector("to")]];
    case "path": {
      const points = listOf(value.points).map((point) => gizmo.point(point));
      return [value.closed ? [...points, ...points.slice(0, 1)] : points];
    }
    case "cone": {
      const { x, y } = coneRim(gizmo, lens);
      if (flat) return [[v(-x, y), v(-radius), v(radius), v(x, y)]];
      const sides = [X, Z].flatMap((axis) =>
        [-1, 1].map((side) => [
          v().addScaledVector(axis, side * radius),
          v(0, y).addScaledVector(axis, side * x),
        ]),
      );
      return [ring(v(), Y, radius), ring(v(0, y), Y, x), ...sides];
    }
    case "capsule": {
      const [from, to] = [gizmo.vector("from"), gizmo.vector("to")];
      const across = to.clone().sub(from).cross(facing).setLength(radius);
      const sides = [-1, 1].map((side) => [from, to].map((end) => end.clone().addScaledVector(across, side)));
      return [...ball(from, radius), ...ball(to, radius), ...sides];
    }
    case "plane": {
      const normal = gizmo.direction("normal");
      const turn = new Quaternion().setFromUnitVectors(flat ? Y : Z, normal);
      const sheet = flat ? [[v(-20 * reach), v(20 * reach)]] : box(v(4 * reach, 4 * reach));
      return [
        ...sheet.map((line) => line.map((point) => point.clone().applyQuaternion(turn))),
        [v(), normal.multiplyScalar(reach)],
      ];
    }
    case "heightfield": {
      const size = gizmo.vector("size");
      const share = (at: number, count: number): number => (count > 1 ? at / (count - 1) - 0.5 : 0);
      return listOf(value.heights).map((row, z, rows) =>
        listOf(row).map((height, x, all) =>
          v(share(x, all.length) * size.x, Number(height) || 0, share(z, rows.length) * size.z),
        ),
      );
    }
    case "mesh": {
      if (flat && gizmo.context.role !== "emitter") return sectionOf(value);
      if (triangleCount(value) <= MOST_WIRES) {
        const corners = cornersOf(value);
        return Array.from({ length: triangleCount(value) }, (_, face) =>
          [0, 3, 6, 0].map((at) => v().fromArray(corners, 9 * face + at)),
        );
      }
      const center = boundsOf(value).getCenter(v());
      return box(boundsOf(value).getSize(v())).map((line) => line.map((point) => point.clone().add(center)));
    }
    case "image": {
      const width = gizmo.number("size", gizmo.number("width"));
      return box(v(width, (width * gizmo.number("height")) / gizmo.number("width", 1)));
    }
    case "text":
      return [[-1, 1].map((side) => v((side * gizmo.number("size")) / 2))];
    case "vortex": {
      const axis = gizmo.direction("axis");
      const swirl = ring(v(), axis, 0.6 * reach, 310);
      const [tip, behind] = [swirl[48], swirl[45]];
      const barbs = [0.82, 1.18].map((share) => [tip, behind.clone().multiplyScalar(share)]);
      return [swirl, ...barbs, [-1, 1].map((side) => axis.clone().multiplyScalar(side * reach))];
    }
    default:
      if (gizmo.form.keys.size) return box(gizmo.vector("size"));
      return (radii.length ? radii : [gizmo.number("softening")]).flatMap((each) => ball(v(), each));
  }
}

export function outlineOf(gizmo: Gizmo, lens: Lens): string {
  return inOwnAxes(gizmo, lens)
    .map((line) => lens.trace(line.map((point) => gizmo.toWorld(point))))
    .join("");
}
