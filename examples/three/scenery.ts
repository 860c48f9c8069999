import * as THREE from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { scatter } from "../gallery/scatter.js";

const HAZE = "#141c33";

/** Moves each corner by an amount that depends on its place alone, so that faces stay joined. */
function roughen(geometry: THREE.BufferGeometry, amount: number): THREE.BufferGeometry {
  const place = geometry.getAttribute("position");
  for (let at = 0; at < place.count; at++) {
    const corner = [place.getX(at), place.getY(at), place.getZ(at)];
    const seed = corner.reduce((sum, part) => 1.7 * sum + Math.round(part * 50) / 7, 0);
    const [x, y, z] = corner.map((part, axis) => part + amount * (scatter(seed + axis) - 0.5));
    place.setXYZ(at, x, y, z);
  }
  return geometry;
}

function standingStones(): THREE.BufferGeometry {
  const stones = Array.from({ length: 9 }, (_, index) => {
    const height = 3 + 2 * scatter(index + 1);
    const stone = new THREE.CylinderGeometry(0.55, 0.95, height, 5, 3).rotateY(index).scale(1, 1, 0.65);
    return roughen(stone, 0.28)
      .rotateZ(0.16 * (scatter(index + 20) - 0.5))
      .translate(0, height / 2 - 0.2, -6)
      .rotateY((index - 4) * 0.52);
  });
  return mergeGeometries(stones);
}

function forest(): THREE.BufferGeometry {
  const boughs = Array.from({ length: 130 }, (_, index) => {
    const size = 0.7 + 0.8 * scatter(index + 50);
    return [0, 1, 2, 3].map((tier) =>
      new THREE.ConeGeometry(size * (1.7 - 0.35 * tier), size * 2.2, 6, 1, true)
        .translate(0, size * (1.3 + 1.1 * tier), -21 - 22 * scatter(index + 300))
        .rotateY(index * 2.4),
    );
  });
  return mergeGeometries(boughs.flat());
}

function sky(): THREE.Mesh {
  const dome = new THREE.SphereGeometry(90, 24, 24);
  const place = dome.getAttribute("position");
  const colors = Array.from({ length: place.count }, (_, at) =>
    new THREE.Color("#2b3a66")
      .lerp(new THREE.Color("#060814"), THREE.MathUtils.smoothstep(place.getY(at), 0, 34))
      .toArray(),
  );
  dome.setAttribute("color", new THREE.Float32BufferAttribute(colors.flat(), 3));
  return new THREE.Mesh(
    dome,
    new THREE.MeshBasicMaterial({ vertexColors: true, side: THREE.BackSide, fog: false }),
  );
}

/** A ring of stones in a wood at night. */
export function createScenery(): { scene: THREE.Scene; stones: THREE.Mesh } {
  const scene = new THREE.Scene();
  const matt = (color: string): THREE.Material => new THREE.MeshLambertMaterial({ color, flatShading: true });
  const stones = new THREE.Mesh(standingStones(), matt("#9a9aa2"));
  const ground = roughen(new THREE.PlaneGeometry(110, 110, 80, 80).rotateX(-Math.PI / 2), 0.16).translate(
    0,
    -0.09,
    0,
  );
  const moon = new THREE.DirectionalLight("#7f9cff", 0.55);
  moon.position.set(-5, 5, -3);
  scene.fog = new THREE.FogExp2(HAZE, 0.028);
  scene.add(
    stones,
    new THREE.Mesh(ground, matt("#66705c")),
    new THREE.Mesh(forest(), matt("#2c4a44")),
    sky(),
  );
  scene.add(moon, new THREE.HemisphereLight("#5468b0", "#101018", 0.5));
  return { scene, stones };
}
