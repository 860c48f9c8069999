// Whole programs that play an effect, each for a page with one <canvas>.
import type { JsonObject } from "../document/json.js";
import { print } from "../document/rewrite.js";
import { distorts } from "../preview/playback.js";

/** The viewport's camera, so that the program shows what the editor does. */
export interface Framing {
  flat: boolean;
  /** Units from the bottom of the picture to its top. */
  span: number;
  eye: number[];
  target: number[];
  bloom: boolean;
}

const point = ([x, y, z]: number[]): string => `{ x: ${x}, y: ${y}, z: ${z} }`;
const declare = (effect: JsonObject): string => `const effect = ${print(effect).trimEnd()};`;

function forRegl(effect: JsonObject, { flat, span, eye, target, bloom }: Framing): string {
  const filters = [distorts(effect) && "distortion", bloom && "bloom"].filter(Boolean);
  return `${filters.length ? `import { ${filters.join(", ")} } from "sparkdrift/filters";\n` : ""}import { createStage } from "sparkdrift/regl";

const stage = await createStage(document.querySelector("canvas"), {
  camera: ${flat ? `{ type: "2d", height: ${Number((span + 2 * Math.abs(target[1])).toPrecision(3))} }` : `{ position: ${point(eye)}, target: ${point(target)} }`},
  background: "#0b0c10",${filters.length ? `\n  filters: [${filters.join("(), ")}()],` : ""}
});

${declare(effect)}

stage.play(effect);
`;
}

function forThree(effect: JsonObject, { flat, span, eye, target }: Framing): string {
  const half = span / 2;
  const camera = flat
    ? `new THREE.OrthographicCamera(-${half} * aspect, ${half} * aspect, ${half}, -${half}, -1000, 1000);
camera.position.set(${target.join(", ")});`
    : `new THREE.PerspectiveCamera(50, aspect, ${Number((span / 100).toPrecision(1))}, ${Number((span * 100).toPrecision(1))});
camera.position.set(${eye.join(", ")});
camera.lookAt(${target.join(", ")});`;
  return `import * as THREE from "three";
import { createWorld } from "sparkdrift";
import { ParticleView } from "sparkdrift/three";

const canvas = document.querySelector("canvas");
const renderer = new THREE.WebGLRenderer({ canvas });
renderer.setSize(canvas.clientWidth, canvas.clientHeight, false);
const aspect = canvas.clientWidth / canvas.clientHeight;
const camera = ${camera}

const world = await createWorld();
const scene = new THREE.Scene().add(new ParticleView(world));
let last;
renderer.setAnimationLoop((now) => {
  world.update((now - (last ?? now)) / 1000);
  last = now;
  renderer.render(scene, camera);
});

${declare(effect)}

world.play(effect);
`;
}

function forPixi(effect: JsonObject, { span, target }: Framing): string {
  return `import { Application } from "pixi.js";
import { createWorld } from "sparkdrift";
import { ParticleView } from "sparkdrift/pixi";

const canvas = document.querySelector("canvas");
const app = new Application();
await app.init({ canvas, width: canvas.clientWidth, height: canvas.clientHeight, preference: "webgl" });

const world = await createWorld();
const view = app.stage.addChild(new ParticleView(world));
view.position.set(app.screen.width / 2, app.screen.height / 2);
view.pivot.set(${target[0]}, ${-target[1] + 0});
view.scale.set(app.screen.height / ${span});
app.ticker.add(({ deltaMS }) => world.update(deltaMS / 1000));

${declare(effect)}

world.play(effect);
`;
}

export const SNIPPETS = { regl: forRegl, "three.js": forThree, Pixi: forPixi };
