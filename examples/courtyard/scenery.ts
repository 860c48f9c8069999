import * as THREE from "three";
import { scatter } from "../gallery/scatter.js";
import { paint } from "./level.js";

const HAZE = "#d9e6ea";
const TO_SUN = new THREE.Vector3(-17, 21, 17);

function sky(): THREE.Mesh {
  const dome = new THREE.SphereGeometry(260, 16, 48);
  const position = dome.getAttribute("position");
  const colors = Array.from({ length: position.count }, (_, at) =>
    new THREE.Color(HAZE)
      .lerp(new THREE.Color("#3f8fdc"), THREE.MathUtils.clamp(position.getY(at) / 50, 0, 1) ** 0.6)
      .toArray(),
  );
  dome.setAttribute("color", new THREE.Float32BufferAttribute(colors.flat(), 3));
  return new THREE.Mesh(
    dome,
    new THREE.MeshBasicMaterial({ vertexColors: true, side: THREE.BackSide, fog: false }),
  );
}

/** Sand, mesas and cypresses, beyond the walls. */
function country(): THREE.Mesh {
  const parts: [THREE.BufferGeometry, string][] = [
    [new THREE.CircleGeometry(260).rotateX(-Math.PI / 2).translate(0, -0.3, 0), "#d9a86c"],
  ];
  for (let index = 0; index < 16; index++) {
    const [radius, height] = [9 + 12 * scatter(index + 1), 10 + 16 * scatter(index + 40)];
    const mesa = new THREE.CylinderGeometry(0.6 * radius, radius, height, 6).rotateY(index);
    parts.push([
      mesa.translate(0, height / 2 - 1, -130 - 40 * scatter(index + 9)).rotateY(0.16 * (index - 7.5)),
      "#c8764e",
    ]);
  }
  for (let index = 0; index < 44; index++) {
    const height = 3.6 + 2 * scatter(index + 70);
    const crown = new THREE.IcosahedronGeometry(1, 1).scale(1.2, height, 1.2);
    const x = (index % 2 ? 1 : -1) * (13.5 + 5 * scatter(index + 90));
    parts.push([crown.translate(x, height - 0.6, 4 - 1.6 * index), index % 3 ? "#3f7d45" : "#6b9a3e"]);
  }
  return paint(parts);
}

/** The scene round the level, and a function that keeps the shadows near a point. */
export function createScenery(): [THREE.Scene, (centre: THREE.Vector3) => void] {
  const scene = new THREE.Scene();
  const sun = new THREE.DirectionalLight("#fff0c8", 3);
  sun.castShadow = true;
  sun.shadow.mapSize.setScalar(2048);
  sun.shadow.normalBias = 0.06;
  Object.assign(sun.shadow.camera, { left: -30, right: 30, top: 30, bottom: -30, far: 80 });
  scene.fog = new THREE.Fog(HAZE, 18, 260);
  scene.add(sun, sun.target, new THREE.HemisphereLight("#98b8ff", "#e8b078", 1.5), sky(), country());
  return [
    scene,
    ({ z }) => {
      // In long steps, because the edges of shadows crawl while their map moves.
      sun.target.position.set(0, 0, 10 * Math.round(z / 10) - 12);
      sun.position.addVectors(sun.target.position, TO_SUN);
    },
  ];
}
