import * as THREE from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { scatter } from "../gallery/scatter.js";

const [SAND, CHALK, CLAY, TEAL, BRONZE] = ["#dfb68c", "#f2e2c8", "#c07a58", "#3f8c94", "#54444a"];

/** Where the golem may walk. */
export const BOUNDS = /* @__PURE__ */ new THREE.Box3(
  new THREE.Vector3(-8.4, 0, -58),
  new THREE.Vector3(8.4, 0, 5),
);

export interface Level {
  /** All that particles and taps hit. */
  solids: THREE.Group;
  torches: THREE.Vector3[];
  censers: THREE.Vector3[];
  /** Circles that the golem walks round. */
  obstacles: { x: number; z: number; radius: number }[];
}

/** One mesh of parts that each have a colour. */
export function paint(parts: [THREE.BufferGeometry, string][]): THREE.Mesh {
  const painted = parts.map(([part, name], index) => {
    const geometry = part.index ? part.toNonIndexed() : part;
    const color = new THREE.Color(name).multiplyScalar(0.92 + 0.16 * scatter(index)).toArray();
    const colors = Array.from({ length: geometry.getAttribute("position").count }, () => color);
    return geometry.setAttribute("color", new THREE.Float32BufferAttribute(colors.flat(), 3));
  });
  const material = new THREE.MeshLambertMaterial({ vertexColors: true, flatShading: true });
  return Object.assign(new THREE.Mesh(mergeGeometries(painted), material), {
    castShadow: true,
    receiveShadow: true,
  });
}

/** A wall in the xy plane with a round arch through it. */
function arch(
  width: number,
  height: number,
  radius: number,
  spring: number,
  depth: number,
): THREE.BufferGeometry {
  const half = width / 2;
  const outline = new THREE.Shape()
    .moveTo(-half, 0)
    .lineTo(-radius, 0)
    .absarc(0, spring, radius, Math.PI, 0, true);
  outline.lineTo(radius, 0).lineTo(half, 0).lineTo(half, height).lineTo(-half, height);
  return new THREE.ExtrudeGeometry(outline, { depth, bevelEnabled: false, curveSegments: 6 }).translate(
    0,
    0,
    -depth / 2,
  );
}

export function createLevel(): Level {
  const level: Level = { solids: new THREE.Group(), torches: [], censers: [], obstacles: [] };
  const parts: [THREE.BufferGeometry, string][] = [];
  // Both stand on y.
  const box = (color: string, [width, height, depth]: number[], x: number, y: number, z: number): unknown =>
    parts.push([new THREE.BoxGeometry(width, height, depth).translate(x, y + height / 2, z), color]);
  const drum = (color: string, [top, bottom, height]: number[], x: number, y: number, z: number): unknown =>
    parts.push([new THREE.CylinderGeometry(top, bottom, height, 8).translate(x, y + height / 2, z), color]);

  function floor(): void {
    box("#b58d6c", [23, 0.5, 80], 0, -0.52, -26);
    for (const x of [-2.25, 2.25]) box(TEAL, [0.3, 0.02, 74], x, 0, -24);
    for (let row = -40; row < 9; row++)
      for (let column = -7; column <= 7; column++) {
        const color = Math.abs(column) < 2 ? "#e6cdaa" : SAND;
        if (Math.abs(column) < 2 && (row + column) % 2 === 0)
          parts.push([
            new THREE.CircleGeometry(0.3, 4)
              .rotateX(-Math.PI / 2)
              .translate(1.5 * column + 0.75 * (column > 0 ? -1 : 1), 0.015, 1.5 * row + 0.75),
            CLAY,
          ]);
        parts.push([
          new THREE.PlaneGeometry(1.45, 1.45).rotateX(-Math.PI / 2).translate(1.5 * column, 0, 1.5 * row),
          color,
        ]);
      }
  }

  function bay(side: number, z: number): void {
    const x = 10.5 * side;
    parts.push([
      arch(5, 5.6, 1.7, 3, 1)
        .rotateY(Math.PI / 2)
        .translate(x, 0, z),
      SAND,
    ]);
    box(TEAL, [1.1, 0.35, 5], x, 5.1, z);
    box(CHALK, [1.6, 0.35, 5], x, 5.6, z);
    box(CLAY, [1.2, 0.9, 1.7], x, 0, z + 2.5);
    box(CHALK, [1.25, 0.25, 1.75], x, 2.8, z + 2.5);
    for (const along of [-1.67, 0, 1.67]) box(SAND, [0.8, 0.55, 0.8], x, 5.95, z + along);
    drum(BRONZE, [0.05, 0.12, 1.9], 9.1 * side, 0, z + 2.5);
    drum(BRONZE, [0.3, 0.08, 0.3], 9.1 * side, 1.9, z + 2.5);
    level.torches.push(new THREE.Vector3(9.1 * side, 2.15, z + 2.5));
  }

  function gate(z: number): void {
    parts.push(
      [arch(9, 7.6, 2.8, 3.6, 1.6).translate(0, 0, z), CLAY],
      [arch(6.8, 7, 2.65, 3.6, 1.9).translate(0, 0, z), CHALK],
    );
    box(TEAL, [9.1, 0.4, 1.7], 0, 7.1, z);
    box(CHALK, [9.8, 0.4, 2.3], 0, 7.6, z);
    for (const x of [-3.7, 3.7]) level.obstacles.push({ x, z, radius: 1.3 });
  }

  function column(x: number, z: number, height: number): void {
    box(CHALK, [1.5, 0.4, 1.5], x, 0, z);
    for (let y = 0; y < height; y++) drum(y === 1 ? TEAL : CHALK, [0.52, 0.55, 0.97], x, 0.4 + y, z);
    level.obstacles.push({ x, z, radius: 0.9 });
  }

  function censer(x: number, z: number): void {
    drum(CHALK, [0.35, 0.55, 0.5], x, 0, z);
    drum(BRONZE, [0.6, 0.25, 0.4], x, 0.5, z);
    level.censers.push(new THREE.Vector3(x, 0.9, z));
    level.obstacles.push({ x, z, radius: 0.6 });
  }

  function pane(x: number, z: number, color: string): void {
    const material = new THREE.MeshPhongMaterial({
      color,
      emissive: color,
      emissiveIntensity: 0.25,
      transparent: true,
      opacity: 0.42,
      depthWrite: false,
      side: THREE.DoubleSide,
    });
    level.solids.add(
      new THREE.Mesh(new THREE.PlaneGeometry(1.5, 3.2), material).translateX(x).translateY(1.9).translateZ(z),
    );
    for (const edge of [-0.75, 0.75]) box(BRONZE, [0.08, 3.6, 0.1], x + edge, 0, z);
    box(BRONZE, [1.5, 0.08, 0.1], x, 3.46, z);
    box(CHALK, [1.5, 0.3, 0.4], x, 0, z);
    level.obstacles.push({ x, z, radius: 0.6 });
  }

  floor();
  for (const side of [-1, 1]) {
    for (let z = 7.5; z > -62; z -= 5) bay(side, z);
    for (const z of [-10, -29, -47]) column(5.6 * side, z + side, side > 0 ? 4 : 3);
  }
  for (const z of [-18, -39, -60]) gate(z);
  ["#14c8d8", "#3c78ff", "#14c8d8"].forEach((color, index) => pane(-7 + 1.5 * index, -3.5, color));
  ["#ff4f8b", "#ffb020"].forEach((color, index) => pane(5.6 + 1.5 * index, -2.5, color));
  censer(-5.6, -5.4);
  censer(6.6, -4.4);
  censer(-7, -1.2);
  level.solids.add(paint(parts));
  return level;
}
