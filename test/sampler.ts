// An effect that uses every shape, force and collider, and a fixed programme of calls on it.
import fields from "../bench/scenes/fields.json";
import fountain from "../bench/scenes/fountain.json";

const common = { emit: { rate: [200, 400], perDistance: 20 }, life: [0.5, 1.5], speed: [1, 4], spread: 20 };
const gravity = { type: "gravity" };

export const sampler = {
  layers: [
    {
      ...common,
      shape: { type: "sphere", radius: 1, innerRadius: 0.5, rotation: { x: 20, y: 30, z: 40 } },
      color: { start: ["#f80", "#08f"], overLife: ["#fff", "#444"] },
      energy: { start: [1, 2], decay: 0.5 },
      behaviors: [
        gravity,
        { type: "turbulence", strength: 3 },
        { type: "wander" },
        { type: "flock", radius: 0.4 },
        {
          type: "collider",
          shape: { type: "box", position: { y: -1.5 }, rotation: { z: 15 }, size: { x: 4, y: 0.2, z: 4 } },
          friction: 0.3,
          energyLoss: 0.4,
        },
      ],
      subEmitters: [
        { on: "collision", layer: 3, count: [1, 2], inheritVelocity: 0.5, inheritColor: true },
        { on: "death", layer: 3 },
      ],
    },
    {
      ...common,
      space: "local",
      shape: { type: "mesh", positions: [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 2], indices: [0, 1, 2, 0, 3, 1] },
      size: { start: [0.1, 0.2], end: [0.5, 1], overSpeed: { range: [0, 5], curve: [1, 2] } },
      spin: [-90, 90],
      attributes: { mood: "pow(random(), 1.5) + atan(x, y)" },
      onUpdate: ["mood += noise(age, mood) * dt", "g = exp(-abs(mood)) * cos(log(1 + age))"],
      sprite: { columns: 3, rows: 2, startFrame: "random" },
      behaviors: [
        { type: "vortex", strength: 4 },
        { type: "wind", rate: [1, 40], region: { type: "capsule" } },
        { type: "speedLimit", max: 3 },
        { type: "collider", shape: { type: "sphere", radius: 2.5 }, inside: true },
      ],
      render: { blend: "additive" },
    },
    {
      ...common,
      shape: { type: "image", width: 2, height: 1, data: [255, 0, 0, 255, 0, 255, 0, 128], useColor: true },
      acceleration: { y: [-9, -12] },
      inheritVelocity: 0.2,
      behaviors: [
        { type: "fluid", radius: 0.1 },
        { type: "repeller", falloff: "linear", radius: 3 },
        { type: "vectorField", resolution: { x: 2 }, vectors: [1, 0, 0, 0, 0, 1] },
        {
          type: "collider",
          shape: {
            type: "heightfield",
            heights: [
              [-1, -2, -1],
              [-2, -1, -2],
            ],
            size: { x: 4, z: 4 },
          },
        },
        { type: "collector", shape: { type: "capsule", position: { x: 1 } } },
      ],
    },
    {
      life: 0.3,
      speed: { pick: [1, 2, 3] },
      shape: { type: "circle", arc: 180, radius: 0.1 },
      behaviors: [gravity],
    },
  ],
};

/** Self-contained but for its arguments, so that it can be sent to a browser as text. */
export async function programme(createWorld, effects) {
  const world = await createWorld({ seed: 2026 });
  const emitters = effects.flatMap((effect) => [
    world.play(effect),
    world.play(effect, { position: { x: 1, y: 0.5 }, rotation: { x: 10, y: 20, z: 30 }, scale: 1.5 }),
  ]);
  for (let frame = 0; frame < 90; frame++) {
    emitters.at(-1).moveTo({ x: frame / 20, y: 0.5 });
    emitters.at(-1).setRotation({ y: frame });
    world.update([1 / 60, 1 / 144, 0.07][frame % 3]);
  }
  return emitters.flatMap((emitter, index) =>
    (effects[index >> 1].layers ?? [0]).map((_, layer) => {
      const { count, ...columns } = emitter.read(layer);
      let hash = 0x811c9dc5;
      for (const column of Object.values(columns)) {
        for (const byte of new Uint8Array(column.buffer)) hash = Math.imul(hash ^ byte, 0x01000193);
      }
      return { count, hash };
    }),
  );
}

export const scenes = { fountain, fields };
