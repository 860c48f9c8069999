import { copyOnClick, showCode } from "../gallery/code.js";
import { element, showFailure } from "../gallery/dom.js";
import { createApplication } from "../pixi/application.js";
import { run } from "../three/controls.js";
import { readKeys } from "../three/keys.js";
import { SIZE } from "./art.js";
import { addParticles } from "./particles.js";
// oxlint-disable-next-line import/default -- Vite gives the text of the file.
import source from "./particles.ts?raw";
import { Patrol } from "./patrol.js";
import type { Ranger } from "./ranger.js";
import { createScenery, HEARTHS, POSTS } from "./scenery.js";
import { Skirmish, SKIRMISH_EFFECTS } from "./skirmish.js";

const COINS = [
  { x: 535, y: 372 },
  { x: 690, y: 456 },
  { x: 155, y: 445 },
];

async function main(): Promise<void> {
  const canvas = element<HTMLCanvasElement>("canvas");
  const app = await createApplication(canvas, "#0e2030");
  const { ground, firelight, actors } = createScenery();
  app.stage.addChild(ground, firelight, actors);
  const patrols = [
    new Patrol("#d84c3c", [420, 365, 120, 36], 3.4, 1.95),
    new Patrol("#4c88d8", [715, 292, 95, -30], 1.2, 0.6),
    new Patrol("#e8b040", [700, 420, 190, 36], 0.6, 1.3),
    new Patrol("#9c6cd0", [260, 440, -110, 40], 2.4, 0),
  ];
  const rangers = patrols.map(({ ranger }) => ranger);
  actors.addChild(...rangers);
  const [world, fire, view] = await addParticles(app.renderer, actors, HEARTHS, POSTS);
  const skirmish = new Skirmish(view, actors, rangers, COINS);
  for (const effect of SKIRMISH_EFFECTS) await view.prepare(effect, app.renderer);
  function shoot(ranger: Ranger): void {
    fire(ranger);
    skirmish.land(ranger);
  }

  const [own] = patrols;
  const keys = readKeys(() => {
    own.walkTo(undefined);
    shoot(own.ranger);
  });
  canvas.addEventListener("click", ({ offsetX: x, offsetY: y }) => own.walkTo(actors.toLocal({ x, y })));
  let [time, isSteered] = [0, false];

  run({
    resize(width, height, density) {
      app.renderer.resize(width, height, density);
      const scale = Math.max(width / SIZE.width, height / SIZE.height);
      app.stage.scale.set(scale);
      app.stage.position.set((width - scale * SIZE.width) / 2, (height - scale * SIZE.height) / 2);
    },
    advance(seconds) {
      time += seconds;
      // Once more after the keys are let go, so that it stops.
      if (isSteered || keys.x || keys.y)
        own.walkTo({ x: own.ranger.x + 20 * keys.x, y: own.ranger.y + 20 * keys.y });
      isSteered = keys.x !== 0 || keys.y !== 0;
      for (const patrol of patrols) patrol.advance(seconds, shoot);
      skirmish.advance(seconds);
      firelight.alpha = 0.9 + 0.05 * Math.sin(11 * time) + 0.05 * Math.sin(17.3 * time);
      world.update(seconds);
    },
    draw: () => app.render(),
  });
}

showCode(element("code"), source);
copyOnClick(element("copy"), element("code"));
main().catch(showFailure);
