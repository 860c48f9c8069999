import * as effects from "sparkdrift/effects";
import { arena } from "./arena.js";
import { circlingBirds } from "./circling-birds.js";
import { clickBurst } from "./click-burst.js";
import { firelight } from "./firelight.js";
import { forceFountain } from "./force-fountain.js";
import { hall } from "./hall.js";
import { million } from "./million.js";
import { movingEmitter } from "./moving-emitter.js";
import { pointSprites } from "./point-sprites.js";
import type { EffectScene, Scene, View } from "./scene.js";
import { sevenLayers } from "./seven-layers.js";
import { swingingSnow } from "./swinging-snow.js";

/** These lead the gallery. The other effects follow in alphabetical order. */
const FIRST = ["campfire", "galaxy", "fireworks", "portal", "aurora", "explosion", "fish", "waterfall"];

const PAGE_VIEW: View = { type: "2d", width: 400, height: 440 };

/** Where the usual view or moment does not show an effect at its best. */
const TOUCHES: Record<string, Partial<EffectScene>> = {
  confettiBurst: { moment: 1.15, view: PAGE_VIEW },
  floatingEmoji: { view: PAGE_VIEW },
  headline: { view: PAGE_VIEW },
  linkedDots: { view: PAGE_VIEW },
  snowfall: { view: PAGE_VIEW, background: "#0d1630" },
  sparkles: { view: PAGE_VIEW },
  cursorTrail: { moment: 1.6, view: { type: "2d", width: 560, height: 380 } },
  dissolvingLogo: { view: { type: "2d", width: 720, height: 440 } },
  explosion: { moment: 0.33 },
  muzzleFlash: { moment: 0.06, view: { type: "3d", position: { x: 2, z: 7 }, target: { x: 2 }, fov: 50 } },
  snow: { background: "#0a1428" },
  rain: { background: "#0a101c" },
};

/** For each effect for games: its moment. */
const MOMENTS: Record<string, number> = {
  beam: 1,
  bulletImpact: 0.09,
  footstepDust: 0.22,
  heal: 0.75,
  hit: 0.06,
  pickup: 0.43,
  projectile: 1,
  shield: 1.2,
  shockWave: 0.36,
  slash: 0.12,
  teleport: 0.46,
  waterSplash: 0.32,
};
/** To a metre, in the 2D forms. */
const PIXELS = 50;

function closeUp(name: string): Partial<EffectScene> | undefined {
  const base = name.replace(/2d$/, "");
  const focus = (effects as Record<string, effects.ReadyEffect>)[base]?.meta.focus;
  if (!focus) return undefined;
  const { x, y, height } = focus;
  const moment = MOMENTS[base];
  const side = PIXELS * height;
  if (name.endsWith("2d"))
    return {
      moment,
      position: { x: -PIXELS * x, y: -PIXELS * y },
      view: { type: "2d", width: side, height: side },
    };
  const position = { x, y: y + 0.55 * height, z: 1.5 * height };
  return { moment, view: { type: "3d", position, target: { x, y }, fov: 35 } };
}

function viewOf({ camera, standing }: effects.ReadyEffect["meta"]): View {
  if (camera === "2d") return { type: "2d", width: 480, height: 480 };
  if (standing) return { type: "3d", position: { y: 2.8, z: 6.8 }, target: { y: 1.7 }, fov: 50 };
  return { type: "3d", position: { z: 10 }, target: {}, fov: 50 };
}

function present([name, effect]: [string, effects.ReadyEffect]): EffectScene {
  const { meta, layers } = effect;
  return {
    name,
    title: meta.title,
    description: meta.description,
    effect,
    isReady: true,
    view: viewOf(meta),
    isBrief: meta.once,
    moment: meta.once ? 0.5 : undefined,
    pointer: meta.camera === "2d" && layers.some(({ emit }) => emit?.perDistance) ? "follow" : undefined,
    ...closeUp(name),
    ...TOUCHES[name],
  };
}

const rank = ({ name }: Scene): number => (FIRST.includes(name) ? FIRST.indexOf(name) : FIRST.length);

export const READY: EffectScene[] = Object.entries(effects)
  .map(present)
  .sort((a, b) => rank(a) - rank(b) || a.title.localeCompare(b.title));

export const CLASSICS: EffectScene[] = [
  firelight,
  sevenLayers,
  forceFountain,
  circlingBirds,
  swingingSnow,
  clickBurst,
  movingEmitter,
  pointSprites,
];

export const SCENES: Scene[] = [arena, hall, million, ...READY, ...CLASSICS];
