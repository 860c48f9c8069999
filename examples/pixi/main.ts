import { ColorMatrixFilter, Container, DisplacementFilter, Graphics, Sprite } from "pixi.js";
import type { PointData } from "pixi.js";
import { ParticleView } from "sparkdrift/pixi";
import { copyOnClick, showCode } from "../gallery/code.js";
import { element, showFailure } from "../gallery/dom.js";
import { onToggle, run, setPlaying } from "../three/controls.js";
import { createApplication } from "./application.js";
import { addParticles } from "./particles.js";
// oxlint-disable-next-line import/default -- Vite gives the text of the file.
import source from "./particles.ts?raw";
import { band, createLanterns, createRipples, createRocket, createSky, createTown, SIZE } from "./scenery.js";
import { addSight } from "./sight.js";

/** The height of a reflection, as a share of what it reflects. */
const SQUASH = 0.42;

async function main(): Promise<void> {
  const canvas = element<HTMLCanvasElement>("canvas");
  const app = await createApplication(canvas, "#050716");
  const [sky, rocket, frames] = [createSky(), createRocket(), createLanterns()];
  let time = 0;
  function fly(): void {
    const angle = 0.42 * time;
    rocket.position.set(500 + 420 * Math.sin(angle), 165 - 100 * Math.sin(2 * angle));
    rocket.rotation = Math.atan2(420 * Math.cos(angle), 200 * Math.cos(2 * angle));
  }
  fly();
  const picture = app.stage.addChild(new Container({ children: [sky, rocket] }));
  const [world, view, launch] = await addParticles(sky, rocket, frames);
  function fire(point: PointData): void {
    launch(point);
    setPlaying(true);
  }
  canvas.addEventListener("click", ({ offsetX: x, offsetY: y }) => fire({ x, y }));
  addSight(canvas, fire);

  // The reflection is a second view of the same world.
  const mirrored = new ParticleView(world);
  await mirrored.textures.set("lanterns", frames);
  const reflection = new Container({ children: [mirrored, createTown()], tint: "#b8c4ff", alpha: 0.8 });
  reflection.scale.y = -SQUASH;
  reflection.y = SIZE.shore * (1 + SQUASH);
  const ripples = new Sprite({ texture: createRipples(), width: SIZE.width, height: 110 });
  const water = new Container({
    children: [band(SIZE.shore, SIZE.height, ["#35234c", "#111433", "#050716"]), reflection, ripples],
  });
  reflection.filters = new DisplacementFilter({ sprite: ripples, scale: { x: 12, y: 0 } });
  water.mask = water.addChild(new Graphics().rect(0, SIZE.shore, SIZE.width, SIZE.height).fill("white"));
  picture.addChild(createTown(), water);

  const hue = new ColorMatrixFilter({ resolution: "inherit" });
  hue.hue(150, false);
  onToggle("filter", (isOn) => (view.filters = mirrored.filters = isOn ? hue : null));
  const [star, mirroredStar] = [sky, reflection].map((parent) =>
    parent.addChild(new Graphics({ visible: false }).star(500, 200, 5, 200, 105).fill("white")),
  );
  onToggle("mask", (isOn) => {
    view.mask = isOn ? star : null;
    mirrored.mask = isOn ? mirroredStar : null;
    star.visible = mirroredStar.visible = isOn;
  });

  run({
    resize(width, height, density) {
      app.renderer.resize(width, height, density);
      const scale = Math.max(width / SIZE.width, height / SIZE.height);
      picture.scale.set(scale);
      picture.position.set((width - scale * SIZE.width) / 2, (height - scale * SIZE.height) / 2);
    },
    advance(seconds) {
      time += seconds;
      fly();
      ripples.y = 5 * time;
      world.update(seconds);
    },
    draw: () => app.render(),
  });
}

showCode(element("code"), source);
copyOnClick(element("copy"), element("code"));
main().catch(showFailure);
