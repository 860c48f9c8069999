// Snippets, run against a stage that only keeps its camera.
import * as effects from "sparkdrift/effects";
import { expect, test } from "vitest";
import { Framing } from "../../examples/gallery/framing.js";
import { defaultsOf, withDefaults } from "../../examples/gallery/params.js";
import { effectSnippet, tagSnippet } from "../../examples/scene/effect-snippet.js";
import { READY } from "../../examples/scenes/index.js";
import { expectNear } from "../playing.js";

const AsyncFunction = (async () => {}).constructor;

async function cameraOf(html, scene, width, height) {
  const source = html.match(/<script type="module">(.*)<\/script>/s)[1].replace(/^import .*/gm, "");
  const stage = { play: () => ({ on() {} }) };
  const scope = {
    [scene.name]: scene.effect,
    document: { querySelector: () => ({ clientWidth: width, clientHeight: height, addEventListener() {} }) },
    createStage: (_, { camera }) => Object.assign(stage, { camera }),
    ResizeObserver: function (observe) {
      return { observe };
    },
  };
  await new AsyncFunction(...Object.keys(scope), source)(...Object.values(scope));
  return stage.camera;
}

const sceneOf = (name) => READY.find((scene) => scene.name === name);
const settingOf = (scene, framing = new Framing(scene.view)) => ({
  scene,
  effect: scene.effect,
  params: {},
  framing,
});
const snippetOf = (scene, framing) => effectSnippet(settingOf(scene, framing), {});

test("a ready effect's snippet imports it by its name, and starts it again if it plays once", () => {
  for (const scene of READY) {
    expect(snippetOf(scene)).toContain(`import { ${scene.name} }`);
    for (const html of [snippetOf(scene), tagSnippet(settingOf(scene))])
      expect(html.includes("emitter.start()")).toBe(Boolean(scene.effect.meta.once));
  }
});

test.each([
  [1000, 400, 440],
  [360, 800, 1600],
])("a view of 720 × 440 is whole on a canvas of %i × %i", async (width, height, spanned) => {
  const scene = sceneOf("dissolvingLogo");
  expect((await cameraOf(snippetOf(scene), scene, width, height)).height).toBeCloseTo(spanned);
  expect(new Framing(scene.view).camera(width / height).height).toBeCloseTo(spanned);
});

test.each([2, 0.55])(
  "a snippet has the camera as it was turned and zoomed, at an aspect of %d",
  async (aspect) => {
    const scene = sceneOf("galaxy");
    const framing = new Framing(scene.view);
    framing.turn(90, 30);
    framing.zoom(2);
    framing.ease(10);
    // The view is for an aspect of 1.1, so half of that doubles the tangent of the half angle.
    const fov = aspect > 1.1 ? 50 : (360 / Math.PI) * Math.atan(2 * Math.tan((25 * Math.PI) / 180));
    const copied = await cameraOf(snippetOf(scene, framing), scene, 100 * aspect, 100);
    for (const camera of [copied, framing.camera(aspect)]) {
      const { x, y, z = 0 } = camera.position;
      expectNear([x, y, z], [5 * Math.cos(Math.PI / 6), 2.5, 0], 1e-3);
      expect(camera.fov).toBeCloseTo(fov, 1);
    }
  },
);

test("a tuned effect keeps the form and the range of each param", () => {
  const effect = { params: { rate: { value: 1, min: 0, max: 3 }, tint: "red", wind: { x: 1 } }, layers: [] };
  expect(withDefaults(effect, { rate: 2, tint: "#0000ff", wind: { x: 0, y: 4 } }).params).toEqual({
    rate: { value: 2, min: 0, max: 3 },
    tint: "#0000ff",
    wind: { x: 0, y: 4 },
  });
  for (const ready of Object.values(effects)) expect(withDefaults(ready, defaultsOf(ready))).toEqual(ready);
});
