// Whole programs that play an effect, and show what the viewport does.
import type { JsonObject } from "../document/json.js";
import { distorts } from "../preview/playback.js";
import { fillsView } from "../preview/viewport.js";
import { literal, point, rounded } from "./literals.js";

/** What the viewport shows. */
export interface Scene {
  effect: JsonObject;
  /** The name that the effect is saved under. */
  file: string;
  flat: boolean;
  /** Units from the bottom of the picture to its top, and the CSS pixels that those are. */
  span: number;
  height: number;
  eye: number[];
  target: number[];
  bloom: boolean;
  background: string;
}

const declare = (effect: JsonObject): string => `const effect = ${literal(effect)};`;
/** Indented, on a line of its own, if there is anything to write. */
const line = (text: string | false, indent = ""): string => (text ? `\n${indent}${text}` : "");

/** For a stage or a page. A 2D view with a unit to each pixel keeps that in a box of any size. */
function camera({ flat, span, height, eye, target }: Scene): string {
  if (!flat) return `{ position: ${point(eye)}, target: ${point(target)} }`;
  const [x, y] = target;
  return `{ type: "2d"${span === height ? "" : `, height: ${span}`}${x || y ? `, target: ${point([x, y])}` : ""} }`;
}

const depths = (span: number): [near: number, far: number] => [
  rounded(span / 100, 1),
  rounded(span * 100, 1),
];

function forPage(scene: Scene): string {
  return `import { attach } from "sparkdrift/dom";

${declare(scene.effect)}

await attach(document.querySelector("#effect"), effect, {
  camera: ${camera(scene)},
});
`;
}

function forElement({ file, height }: Scene): string {
  return `<script type="module">
  import "sparkdrift/element";
</script>

<spark-drift src="${encodeURIComponent(file)}" style="height: ${height}px"></spark-drift>
`;
}

function forReact(scene: Scene): string {
  return `import { Particles } from "sparkdrift/react";

${declare(scene.effect)}

const options = { camera: ${camera(scene)} };

export default function Effect({ children }) {
  return (
    <Particles effect={effect} options={options} style={{ height: ${scene.height} }}>
      {children}
    </Particles>
  );
}
`;
}

function forRegl(scene: Scene): string {
  const { effect, bloom, background } = scene;
  const filters = [distorts(effect) && "distortion", bloom && "bloom"].filter(Boolean);
  const hasFilters = filters.length > 0;
  return `${hasFilters ? `import { ${filters.join(", ")} } from "sparkdrift/filters";\n` : ""}import { createStage } from "sparkdrift/regl";

const stage = await createStage(document.querySelector("canvas"), {
  camera: ${camera(scene)},
  background: ${literal(background)},${line(hasFilters && `filters: [${filters.join("(), ")}()],`, "  ")}
});

${declare(effect)}

stage.play(effect);
`;
}

function forThree({ effect, flat, span, eye, target }: Scene): string {
  const half = span / 2;
  const [near, far] = depths(span);
  const lens = flat
    ? `new THREE.OrthographicCamera(-${half} * aspect, ${half} * aspect, ${half}, -${half}, -${far}, ${far});
camera.position.set(${target.join(", ")});`
    : `new THREE.PerspectiveCamera(50, aspect, ${near}, ${far});
camera.position.set(${eye.join(", ")});
camera.lookAt(${target.join(", ")});`;
  return `import * as THREE from "three";
import { createWorld } from "sparkdrift";
import { ParticleView } from "sparkdrift/three";

const canvas = document.querySelector("canvas");
const renderer = new THREE.WebGLRenderer({ canvas });
renderer.setSize(canvas.clientWidth, canvas.clientHeight, false);
const aspect = canvas.clientWidth / canvas.clientHeight;
const camera = ${lens}

const world = await createWorld();${line(fillsView(effect) && `world.viewport = { width: ${span} * aspect, height: ${span} };`)}
const view = new ParticleView(world);
const scene = new THREE.Scene().add(view);
let last;
renderer.setAnimationLoop((now) => {
  world.update((now - (last ?? now)) / 1000);
  last = now;
  renderer.render(scene, camera);
});

${declare(effect)}

// An Object3D: move it, or add it to any other object.
const particles = view.play(effect);
scene.add(particles);
`;
}

function forFiber({ effect, flat, span, height, eye, target }: Scene): string {
  const [near, far] = depths(span);
  const props = flat
    ? `orthographic
      camera={{ position: [${target.join(", ")}], rotation: [0, 0, 0], zoom: ${rounded(height / span, 6)}, near: -${far}, far: ${far} }}`
    : `camera={{ position: [${eye.join(", ")}], fov: 50, near: ${near}, far: ${far} }}
      onCreated={({ camera }) => camera.lookAt(${target.join(", ")})}`;
  const fills = fillsView(effect);
  const viewport = `
function WorldViewport() {
  const world = useParticleWorld()?.world;
  const aspect = useThree(({ size }) => size.width / size.height);
  useLayoutEffect(() => {
    if (world) world.viewport = { width: ${span} * aspect, height: ${span} };
  }, [world, aspect]);
}
`;
  return `import { Canvas${fills ? ", useThree" : ""} } from "@react-three/fiber";${line(fills && 'import { useLayoutEffect } from "react";')}
import { Particles, ParticleWorld${fills ? ", useParticleWorld" : ""} } from "sparkdrift/fiber";

${declare(effect)}
${fills ? viewport : ""}
export default function Effect() {
  return (
    <Canvas
      flat
      style={{ height: ${height} }}
      ${props}
    >
      <ParticleWorld>${line(fills && "<WorldViewport />", "        ")}
        <Particles effect={effect} />
      </ParticleWorld>
    </Canvas>
  );
}
`;
}

function forPixi({ effect, span, target }: Scene): string {
  return `import { Application } from "pixi.js";
import { createWorld } from "sparkdrift";
import { ParticleView } from "sparkdrift/pixi";

const canvas = document.querySelector("canvas");
const app = new Application();
await app.init({ canvas, width: canvas.clientWidth, height: canvas.clientHeight });
const { width, height } = app.screen;

const world = await createWorld();${line(fillsView(effect) && `world.viewport = { width: (${span} * width) / height, height: ${span} };`)}
const view = app.stage.addChild(new ParticleView(world));
view.position.set(width / 2, height / 2);
view.pivot.set(${target[0]}, ${0 - target[1]});
view.scale.set(height / ${span});
app.ticker.add(({ deltaMS }) => world.update(deltaMS / 1000));

${declare(effect)}

// A Container: move it, or add it to any other container.
const particles = view.play(effect);
view.addChild(particles);
`;
}

const CANVAS = "A module for a page that has one <canvas>, with a size in CSS.";

/** Each with what its program needs around it. */
export const SNIPPETS = {
  Page: { write: forPage, needs: 'A module that plays behind the content of the element with id="effect".' },
  HTML: {
    write: forElement,
    needs: "Save the effect beside the page. The element frames it in its own way.",
  },
  React: { write: forReact, needs: "A component that plays behind its children." },
  regl: { write: forRegl, needs: CANVAS },
  "three.js": { write: forThree, needs: CANVAS },
  Fiber: { write: forFiber, needs: "A component for React Three Fiber." },
  Pixi: { write: forPixi, needs: CANVAS },
};
