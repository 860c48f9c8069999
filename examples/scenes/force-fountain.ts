import type { Layer } from "sparkdrift";
import type { EffectScene } from "./scene.js";

const HANDLES = [
  { name: "attractor", color: "#ffc060" },
  { name: "repeller", color: "#ff5c9a" },
  { name: "collector", color: "#50f0b0" },
];

const placeOf = (name: string): { x: string; y: string } => ({ x: `${name}X`, y: `${name}Y` });

/** Rings about a handle, which shrink or grow as it pulls or pushes. */
function rings({ name, color }: (typeof HANDLES)[number]): Layer {
  const sizes = { attractor: [130, 10], repeller: [20, 140] }[name] ?? [76, 64];
  return {
    name,
    prewarm: 2,
    emit: { rate: 1.5 },
    life: 2,
    size: { start: sizes[0], end: sizes[1] },
    color,
    alpha: { overLife: [0, 0.9, 0] },
    offset: placeOf(name),
    sprite: { texture: "ring" },
    render: { blend: "additive" },
  };
}

export const forceFountain: EffectScene = {
  name: "forceFountain",
  title: "Attract, repel, collect",
  description: "A fountain between an attractor, a repeller and a collector. Drag any of them.",
  view: { type: "2d", width: 720, height: 520 },
  handles: HANDLES,
  start: 2,
  moment: 5,
  effect: {
    name: "forceFountain",
    dimensions: 2,
    params: {
      attraction: { value: 1, min: 0, max: 3 },
      repulsion: { value: 1, min: 0, max: 3 },
      attractorX: -200,
      attractorY: 40,
      repellerX: -35,
      repellerY: 150,
      collectorX: 190,
      collectorY: 110,
    },
    layers: [
      {
        name: "water",
        emit: { rate: 4000 },
        shape: { type: "cone", angle: 12, radius: 4, position: { y: -228 } },
        life: [3, 4.5],
        speed: [500, 530],
        size: [2.5, 4.5],
        color: { overSpeed: { range: [40, 480], curve: ["#7a40ff", "#2070ff", "#20a0ff", "#60e0ff"] } },
        alpha: { start: 0.6, overLife: [1, 1, 0.8, 0] },
        render: { mode: "point", blend: "additive", brightness: 1.4 },
        behaviors: [
          { type: "gravity", y: -260 },
          // Without it the attractor would only sling the water past.
          {
            type: "drag",
            rate: "0.9 * attraction",
            region: { type: "sphere", position: placeOf("attractor"), radius: 130 },
          },
          {
            type: "attractor",
            position: placeOf("attractor"),
            strength: "1.6e7 * attraction",
            softening: 45,
          },
          { type: "repeller", position: placeOf("repeller"), strength: "4.5e6 * repulsion", softening: 25 },
          { type: "collector", shape: { type: "sphere", position: placeOf("collector"), radius: 32 } },
          { type: "collider", shape: { type: "plane", position: { y: -230 } }, bounce: 0.3, friction: 0.2 },
        ],
      },
      ...HANDLES.map(rings),
    ],
  },
};
