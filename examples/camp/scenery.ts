import { Container } from "pixi.js";
import { scatter } from "../gallery/scatter.js";
import {
  blot,
  createGround,
  createHearth,
  createLog,
  createPine,
  createPost,
  createTarget,
  createTent,
} from "./art.js";

export const HEARTHS = [
  { x: 420, y: 365 },
  { x: 715, y: 290 },
];
export const POSTS = [
  { x: 215, y: 410 },
  { x: 565, y: 500 },
  { x: 735, y: 480 },
  { x: 545, y: 245 },
];

/** From 0 far from the fires, to 1 beside one. */
export function warmthAt(x: number, y: number): number {
  return Math.max(
    ...HEARTHS.map((hearth) => Math.exp(-((Math.hypot(x - hearth.x, 1.4 * (y - hearth.y)) / 330) ** 2))),
  );
}

/** The ground, the firelight on it, and the container of all that stands there. */
export function createScenery(): { ground: Container; firelight: Container; actors: Container } {
  const actors = new Container({ sortableChildren: true });
  function stand(prop: Container, x: number, y: number, scale = 1, facing = 1): void {
    prop.position.set(x, y);
    prop.scale.set(facing * scale, scale);
    actors.addChild(prop).zIndex = y;
  }
  function pine(x: number, y: number, scale: number): void {
    const tree = createPine(warmthAt(x, y));
    // Darker toward the edges of the picture.
    const light = Math.min(1.5 - Math.hypot((x - 510) / 520, (y - 350) / 380), 1);
    tree.tint = [Math.max(light, 0.4), Math.max(light, 0.48), Math.max(light, 0.68)];
    stand(tree, x, y, scale, x < 520 ? 1 : -1);
  }

  for (let index = 0; index < 330; index++) {
    const [x, y] = [
      50 * (index % 22) - 50 + 45 * scatter(index),
      50 * Math.floor(index / 22) + 45 * scatter(index + 500),
    ];
    const isClearing = Math.hypot((x - 510) / 470, (y - 420) / (y > 420 ? 420 : 255)) < 1;
    if (!isClearing && scatter(index + 77) < 0.62) pine(x, y, 0.62 + y / 1200 + 0.25 * scatter(index + 9));
  }
  pine(300, 520, 1.05);
  pine(835, 440, 1);
  pine(615, 225, 0.85);
  stand(createTent("#d8824c", "#84443c"), 290, 275);
  stand(createTent("#58a098", "#2c5868"), 465, 225, 0.8);
  stand(createLog(), 415, 440);
  stand(createLog(), 790, 262, 0.8, -1);
  stand(createTarget(), 135, 345);
  stand(createTarget(), 880, 350, 1, -1);
  for (const { x, y } of HEARTHS) stand(createHearth(), x, y);
  for (const { x, y } of POSTS) stand(createPost(), x, y);

  const firelight = new Container({ blendMode: "add" });
  for (const { x, y } of HEARTHS)
    firelight.addChild(blot(x, y, 680, "#ff6c10", 0.34), blot(x, y, 280, "#ff9c20", 0.3));
  for (const { x, y } of POSTS) firelight.addChild(blot(x, y, 230, "#ff7c24", 0.3));
  return { ground: createGround(), firelight, actors };
}
