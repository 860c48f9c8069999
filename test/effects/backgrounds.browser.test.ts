import createREGL from "regl";
import { createWorld } from "sparkdrift";
import * as ready from "sparkdrift/effects";
import { createRenderer } from "sparkdrift/regl";
import * as THREE from "three";
import { afterAll, describe, expect, test } from "vitest";
import { differing, openPixi, openRegl, openThree, SIDE, worldOf } from "../drawing/hosts.js";
import { Screenshot } from "../regl/scene.js";

const EFFECTS = { ...ready };
const [WIDTH, HEIGHT] = [192, 128];
const BACKGROUNDS = { black: [0, 0, 0], white: [1, 1, 1], sky: [0.45, 0.7, 0.95] };
/** How far a channel must be from the background's for a pixel to stand out, of 255. */
const CONTRAST = 32;
const STEP = 1 / 30;
const FIRES = ["campfire", "explosion", "muzzleFlash", "rocketExhaust", "torch"];
/** Scenery would stand out even where the effect does not. */
const NO_SCENERY = "basin cliffs clouds glass grass ground handle lamp logs rocket sky sunlight".split(" ");

const regl = createREGL({
  canvas: Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT }),
  extensions: ["ANGLE_instanced_arrays"],
  attributes: { antialias: false },
});
// One renderer, so that each shader is compiled once.
const world = await createWorld();
world.viewport = { width: WIDTH, height: HEIGHT };
const view = createRenderer(regl, world);
afterAll(() => {
  view.dispose();
  world.dispose();
  regl.destroy();
});

/** The default cameras. */
const CAMERAS = {
  "2d": new THREE.OrthographicCamera(-360, 360, 240, -240, 0, 20),
  "3d": new THREE.PerspectiveCamera(50, WIDTH / HEIGHT),
  // For those that fit themselves to the view.
  page: new THREE.OrthographicCamera(-WIDTH / 2, WIDTH / 2, HEIGHT / 2, -HEIGHT / 2, 0, 20),
};
/** In 3D it looks down a little, to see what lies on the ground. */
const VIEWS = {
  "2d": new THREE.Matrix4().setPosition(0, 0, -10).elements,
  "3d": new THREE.Matrix4().makeRotationX(0.3).setPosition(0, 0, -10).elements,
};

/** When, in its first half second, an effect has the most particles. Some wind up before they strike. */
function fullestStep(effect) {
  const emitter = world.play(effect, { seed: 1 });
  const counts = Array.from({ length: 15 }, () => (world.update(STEP), emitter.count));
  emitter.kill();
  return 1 + counts.indexOf(Math.max(...counts));
}

/** Plays an effect until it is under way, moving it for the sake of trails, and draws it on each background. */
function shoot(effect, backgrounds, params = {}) {
  const { camera, once } = effect.meta;
  const steps = once ? Math.max(fullestStep(effect), 4) : 26;
  const hidden = NO_SCENERY.filter((name) => name in effect.params).map((name) => [name, 0]);
  const emitter = world.play(effect, { seed: 1, params: { ...Object.fromEntries(hidden), ...params } });
  for (let step = 0; step < steps; step++) {
    if (!once) emitter.moveTo({ x: step * (camera === "2d" ? 5 : 0.02) });
    world.update(STEP);
  }
  const { projectionMatrix } = CAMERAS[JSON.stringify(effect).includes("viewWidth") ? "page" : camera];
  const shots = backgrounds.map((background) => {
    regl.clear({ color: [...background, 1], depth: 1 });
    view.draw({ view: VIEWS[camera], projection: projectionMatrix.elements });
    return new Screenshot(regl._gl);
  });
  emitter.kill();
  return shots;
}

function pixelsOf({ data }: Screenshot) {
  return Array.from({ length: data.length / 4 }, (_, at) => [...data.subarray(4 * at, 4 * at + 3)]);
}

function standingOut(shot, background) {
  return pixelsOf(shot).filter((pixel) =>
    pixel.some((value, channel) => Math.abs(value - 255 * background[channel]) > CONTRAST),
  ).length;
}

describe.each(Object.entries(EFFECTS))("%s", (_, effect) => {
  test("stands out on black, white and sky blue, and takes a colour", () => {
    const backgrounds = Object.values(BACKGROUNDS);
    const shots = shoot(effect, backgrounds);
    const areas = shots.map((shot, index) => standingOut(shot, backgrounds[index]));
    const least = Math.max(Math.max(...areas) / 5, 8);
    expect(Math.min(...areas), `pixels on black, white and sky: ${areas}`).toBeGreaterThan(least);

    const colors = Object.keys(effect.params).filter((name) => typeof effect.params[name] === "string");
    expect(colors).not.toEqual([]);
    const name = colors.includes("tint") ? "tint" : colors[0];
    const [recolored] = shoot(effect, [BACKGROUNDS.black], { [name]: "#ff00ff" });
    expect(differing(shots[0], recolored, CONTRAST / 2)).toBeGreaterThan(areas[0] / 10);
  });
});

describe.each(FIRES)("the fire of %s", (name) => {
  /** Where it burns brightly on black, the share of pixels that pass a test against the sky. */
  function shareOfFlame(params, passes) {
    const [night, day] = shoot(EFFECTS[name], [BACKGROUNDS.black, BACKGROUNDS.sky], params).map(pixelsOf);
    const flame = day.filter((_, at) => Math.max(...night[at]) > 200 && Math.min(...night[at]) < 128);
    expect(flame.length).toBeGreaterThan(20);
    return flame.filter(passes).length / flame.length;
  }

  test("stays warm against the sky", () => {
    // Added to this sky, any light has a blue of 242 or more.
    expect(shareOfFlame({}, ([r, g, b]) => r > b + 64 && g > b - 16)).toBeGreaterThan(0.8);
  });

  test("turns green with its tint", () => {
    expect(shareOfFlame({ tint: "#20ff30" }, ([r, g]) => g > r + 32)).toBeGreaterThan(0.9);
  });
});

test.each([
  ["explosion", "sky"],
  ["galaxy", "white"],
  ["muzzleFlash", "sky"],
])("%s on %s is the same in three and Pixi", async (name, color) => {
  const small = await worldOf();
  small.play(EFFECTS[name], { scale: 5 });
  small.update(0.1);
  const background = BACKGROUNDS[color];
  const expected = openRegl(small, background).draw();
  const area = standingOut(expected, background);
  expect(area).toBeGreaterThan(SIDE);
  for (const open of [openThree, openPixi]) {
    const host = await open(small, background);
    expect(differing(host.draw(), expected, 12), open.name).toBeLessThan(area / 20);
  }
});
