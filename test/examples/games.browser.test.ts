// The playable pages' own parts, without their scenery, on small canvases.
import { Application, Container, Graphics } from "pixi.js";
import * as THREE from "three";
import { expect, onTestFinished, test } from "vitest";
import { addParticles as addToCamp } from "../../examples/camp/particles.js";
import { Ranger } from "../../examples/camp/ranger.js";
import { Skirmish as CampSkirmish } from "../../examples/camp/skirmish.js";
import { Golem } from "../../examples/courtyard/golem.js";
import { createLevel } from "../../examples/courtyard/level.js";
import { addParticles as addToCourtyard } from "../../examples/courtyard/particles.js";
import { Player } from "../../examples/courtyard/player.js";
import { Skirmish } from "../../examples/courtyard/skirmish.js";

/** How many pixels of a rectangle, in shares of the canvas, have the colour of fire. */
function fireIn(canvas, left, top, right, bottom) {
  const { width, height } = canvas;
  const context = new OffscreenCanvas(width, height).getContext("2d");
  context.drawImage(canvas, 0, 0);
  const { data } = context.getImageData(
    left * width,
    top * height,
    (right - left) * width,
    (bottom - top) * height,
  );
  return data.filter((red, at) => at % 4 === 0 && red > 200 && red > data[at + 1] && red - data[at + 2] > 90)
    .length;
}

test("in the camp a shot goes the way that its ranger faces and removes itself, and fires are sorted by y", async () => {
  const app = new Application();
  await app.init({ width: 300, height: 150, preference: "webgl", autoStart: false, background: "black" });
  const actors = app.stage.addChild(new Container({ sortableChildren: true }));
  const [world, shoot, view] = await addToCamp(app.renderer, actors, [{ x: 450, y: 130 }], []);
  onTestFinished(() => (app.destroy(true, true), world.dispose()));
  const ranger = actors.addChild(new Ranger("blue"));
  ranger.position.set(150, 110);
  function play(steps) {
    for (let step = 0; step < steps; step++) world.update(0.05);
    app.render();
  }
  for (const facing of [1, -1]) {
    ranger.face(facing);
    shoot(ranger);
    play(1);
    await expect.poll(() => (app.render(), fireIn(app.canvas, 0, 0, 1, 1))).toBeGreaterThan(200);
    const sides = [fireIn(app.canvas, 0, 0, 0.4, 1), fireIn(app.canvas, 0.6, 0, 1, 1)];
    expect(sides.map((count) => count > 0)).toEqual([facing < 0, facing > 0]);
    play(40);
    expect(ranger.muzzle.children).toEqual([]);
  }

  // Unseen, so that only the hit has the colour of fire. It is at the target's chest, 38 pixels above its feet.
  const target = Object.assign(new Ranger("blue"), { x: 60, y: 110 });
  new CampSkirmish(view, actors, [ranger, target], []).land(ranger);
  play(1);
  await expect.poll(() => (app.render(), fireIn(app.canvas, 0.1, 0.3, 0.3, 0.65))).toBeGreaterThan(100);
  play(20);
  expect(fireIn(app.canvas, 0.1, 0.3, 0.3, 0.65)).toBe(0);

  app.stage.x = -300;
  const wall = actors.addChild(new Graphics().rect(300, 0, 300, 150).fill("black"));
  const seen = (y) => ((wall.zIndex = y), play(0), fireIn(app.canvas, 0, 0, 1, 1));
  expect(seen(129)).toBeGreaterThan(300);
  expect(seen(131)).toBe(0);
});

test("in the courtyard the golem's flames walk with it, and a fireball bursts on its own side of the glass", async () => {
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(160, 80);
  const [scene, level, golem] = [new THREE.Scene(), createLevel(), new Golem()];
  // From the side: z runs from 8 at the left to -8 at the right, and the glass is at z = -3.5.
  const camera = new THREE.OrthographicCamera(-8, 8, 8, 0);
  camera.translateX(20).rotateY(Math.PI / 2);
  const [world, throwAt, view] = await addToCourtyard(
    renderer,
    scene.add(golem),
    camera,
    { ...level, torches: [], censers: [] },
    golem,
  );
  onTestFinished(() => (renderer.dispose(), world.dispose()));
  const player = new Player(golem, level, throwAt);
  function play(seconds, keys = { x: 0, y: 0 }) {
    for (let step = 0; step < 30 * seconds; step++) {
      player.advance(1 / 30, keys);
      world.update(1 / 30);
    }
  }
  function fireBetween(near, far) {
    renderer.render(scene, camera);
    return fireIn(renderer.domElement, (8 - near) / 16, 0, (8 - far) / 16, 1);
  }

  golem.position.x = -4;
  play(1.5, { x: 0, y: 1 });
  play(2);
  // 3.2 units a second.
  expect(golem.position.z).toBeCloseTo(4.8);
  await expect.poll(() => fireBetween(5.8, 3.8)).toBeGreaterThan(30);
  expect(fireBetween(2, -8)).toBe(0);

  player.attack(new THREE.Vector3(-5.3, 2, -3.5));
  play(1);
  await expect.poll(() => fireBetween(-1, -3.5)).toBeGreaterThan(100);
  expect(fireBetween(-5, -8)).toBe(0);
  play(5);
  const playing = () => scene.children.filter((child) => child.isParticleObject);
  expect(playing()).toEqual([]);

  // The sentry fires after a second. Its bolt has 10.1 units to go, at 8 a second.
  const skirmish = new Skirmish(view, scene, golem);
  const counts = [0.9, 1, 1.6].map((seconds) => {
    for (let step = 0; step < 30 * seconds; step++) {
      skirmish.advance(1 / 30);
      world.update(1 / 30);
    }
    return playing().length;
  });
  expect(counts).toEqual([0, 1, 0]);
});
