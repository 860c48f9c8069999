import type { Stage } from "sparkdrift/regl";
import { buildHall, DAIS_HEIGHT } from "../../bench/game/hall.js";
import { triangles } from "../geometry/index.js";
import type { Game, LayeredEffect } from "../scenes/scene.js";

const GRAVITY = { type: "gravity" } as const;
const HOT = ["#ffd890", "#ff9a38", "#ff7420", "#d83008"];

/** A jet of sparks along +x. Each hard hit throws a few splinters out from the surface. */
const SPARKS: LayeredEffect = {
  layers: [
    {
      name: "sparks",
      emit: { rate: "600 * (1 + 0.7 * noise(4 * time))" },
      life: [1.6, 3.2],
      direction: { x: 1, y: 0.3 },
      spread: 20,
      speed: [4, 13],
      size: { start: [0.025, 0.055], overLife: [1, 1, 0.6] },
      color: { overLife: HOT },
      alpha: { overLife: [1, 1, 1, 0] },
      render: { blend: "additive", brightness: 1.7 },
      trail: { duration: 0.11, segments: 5, width: [0.9, 0.4] },
      behaviors: [GRAVITY, { type: "drag", rate: 0.25 }],
      subEmitters: [
        { on: "collision", layer: "splinters", count: "random() < 0.4 ? 3 : 0", align: "normal" },
        { on: "collision", layer: "glints", count: "random() < 0.012" },
      ],
    },
    {
      name: "splinters",
      life: [0.12, 0.3],
      direction: { y: 1 },
      spread: 70,
      speed: [1.5, 4],
      size: 0.03,
      color: HOT[1],
      sprite: { texture: "spark" },
      render: { mode: "stretched", stretch: 0.05, blend: "additive", brightness: 3 },
    },
    {
      name: "glints",
      worldBehaviors: false,
      life: 0.6,
      color: "#ff8a38",
      alpha: { overLife: [0, 1, 0] },
      render: { mode: "none" },
      light: { count: 5, intensity: 1.1, radius: 4.5 },
    },
    {
      name: "arc",
      space: "local",
      worldBehaviors: false,
      emit: { rate: 30 },
      life: 0.1,
      size: [0.9, 2],
      color: "#ffa552",
      alpha: { overLife: [1, 0] },
      rotation: [0, 90],
      sprite: { texture: "star" },
      render: { blend: "additive", brightness: 2.2 },
      light: { count: 1, intensity: 3, radius: 11 },
    },
  ],
};

/** Every few seconds, stones that trail embers, tumble down the steps and come to rest on the paving. */
const DEBRIS: LayeredEffect = {
  layers: [
    {
      name: "stones",
      emit: { bursts: [{ count: 70, cycles: "forever", interval: 3 }] },
      life: [7, 9],
      direction: { y: 1 },
      spread: 48,
      speed: [3.5, 8],
      size: {
        start: "0.11 + 0.3 * pow(random(), 3)",
        overLife: [
          [0.9, 1],
          [1, 0],
        ],
      },
      color: {
        overLife: [
          [0, "#ffe0a0"],
          [0.08, "#ff7a28"],
          [0.25, "#8a4a34"],
          [0.45, "#6a6664"],
        ],
      },
      rotation: [0, 360],
      onUpdate: ["rotation += 90 * speed * dt"],
      render: { mode: "mesh", mesh: "rock" },
      behaviors: [GRAVITY],
      subEmitters: [{ on: "life", layer: "embers", perDistance: "age < 1.6 ? 22 : 0" }],
    },
    {
      name: "embers",
      worldBehaviors: false,
      life: [0.25, 0.7],
      speed: [0.1, 0.6],
      size: { start: [0.025, 0.08], end: 0 },
      color: { overLife: HOT },
      render: { blend: "additive", brightness: 2 },
    },
  ],
};

export const PARTS = { Sparks: SPARKS, Debris: DEBRIS };

let level: ReturnType<typeof buildHall> | undefined;

export function build(stage: Stage): void {
  stage.lighting = { ambient: "#262c48", sun: "#4a5c94", toSun: { x: -1, y: 0.6, z: 0.5 } };
  stage.fog = { near: 12, far: 38 };
  stage.add(triangles({ ...(level ??= buildHall()), color: "#76716f", gloss: 0.25 }));
}

export function load({ world }: Stage): Game {
  const { positions, indices } = (level ??= buildHall());
  const collider = world.addBehavior({
    type: "collider",
    shape: { type: "mesh", positions, indices },
    bounce: 0.42,
    friction: 0.3,
    minImpact: 3,
    particleRadius: "size / 2",
  });
  const position = { y: DAIS_HEIGHT + 0.6 };
  const emitters = { Sparks: world.play(SPARKS, { position }), Debris: world.play(DEBRIS, { position }) };
  const heading = { y: 0 };
  let hits = 0;
  for (const emitter of Object.values(emitters)) emitter.on("collision", () => hits++);
  return {
    advance(seconds) {
      heading.y += 43 * seconds;
      emitters.Sparks.setRotation(heading);
    },
    setVisible(part, visible) {
      emitters[part as keyof typeof PARTS].visible = visible;
    },
    counters: () => ({ Triangles: indices.length / 3, "Collisions heard": hits }),
    dispose() {
      for (const effect of Object.values(PARTS)) world.unload(effect);
      collider.remove();
    },
  };
}
