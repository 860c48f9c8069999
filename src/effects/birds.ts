import type { ReadyEffect } from "./ready.js";

/** Dark edges, which outline a pale bird against a pale sky. */
const PLUMAGE = ["#101428", "#60647c", "#f0f0f4", "#ffffff"];

export const birds: ReadyEffect = {
  name: "birds",
  meta: {
    title: "Birds",
    description: "Two flocks that wheel against a sunset, flapping and soaring by turns.",
    camera: "3d",
    backdrop: true,
    trueScale: 1,
  },
  params: {
    pace: { value: 1, min: 0.5, max: 1.8 },
    cohesion: { value: 1, min: 0, max: 4 },
    tint: "#fff4e8",
    sky: { value: 1, min: 0, max: 1 },
  },
  layers: [
    {
      name: "dusk",
      space: "local",
      worldBehaviors: false,
      emit: { bursts: [{ count: 3 }] },
      life: "forever",
      shape: { position: { y: -4.5, z: -14 } },
      sprite: { pivot: { y: 0.2 } },
      size: "90 - 28 * id",
      color: "id < 1 ? #243070 : id < 2 ? #a03840 : #ff9810",
      onUpdate: ["a = 0.75 * sky"],
      render: { aspect: 0.55, blend: "glow" },
    },
    {
      name: "clouds",
      space: "local",
      worldBehaviors: false,
      emit: { bursts: [{ count: 26 }] },
      life: "forever",
      shape: { type: "box", position: { y: -6.8, z: -13 }, size: { x: 40, y: 8 } },
      size: [8, 14],
      color: ["#281838", "#583050"],
      onUpdate: ["a = 0.5 * sky"],
      sprite: { texture: "smoke", columns: 4, rows: 2, fps: 0, startFrame: "random" },
      render: { aspect: 0.2 },
    },
    {
      name: "far",
      space: "local",
      prewarm: 2,
      emit: { bursts: [{ count: 160 }] },
      shape: { type: "box", position: { x: 5, y: 2, z: -9 }, size: { x: 16, y: 4, z: 2 } },
      life: "forever",
      velocity: { x: -3, y: [-0.5, 0.5] },
      size: [0.45, 0.6],
      attributes: { shade: [0.5, 0.62] },
      sprite: { texture: "bird", columns: 8 },
      // Each flaps at its own pace, and now and then holds its wings spread to soar.
      onUpdate: [
        "frame = noise(1.37 * id, 0.5 * time) > 0.25 ? 0 : id + time * (15 + id % 5)",
        "r = shade * tint.r",
        "g = shade * tint.g",
        "b = 1.3 * shade * tint.b",
      ],
      render: { mode: "stretched", stretch: 0 },
      behaviors: [
        { type: "flock", radius: 2.6, separation: 14, alignment: 0.7, cohesion: "0.3 * cohesion" },
        { type: "speedLimit", min: "2.2 * pace", max: "3.2 * pace" },
        { type: "wander", strength: 0.5 },
        // A spring, softer across the view than up it, turns them back. They keep their distance from the camera.
        { type: "gravity", x: "-0.22 * pace * pace * x", y: "-0.44 * pace * pace * y", z: "-9 - z - 2 * vz" },
      ],
    },
    {
      name: "near",
      space: "local",
      prewarm: 2,
      emit: { bursts: [{ count: 36 }] },
      shape: { type: "box", position: { x: -4, y: -1, z: 0 }, size: { x: 8, y: 4, z: 2 } },
      life: "forever",
      velocity: { x: 3, y: [-0.5, 0.5] },
      size: [0.65, 0.95],
      attributes: { shade: [0.75, 1] },
      sprite: { texture: "bird", columns: 8 },
      // Each flaps at its own pace, and now and then holds its wings spread to soar.
      onUpdate: [
        "frame = noise(1.37 * id, 0.5 * time) > 0.25 ? 0 : id + time * (15 + id % 5)",
        "r = shade * tint.r",
        "g = shade * tint.g",
        "b = shade * tint.b",
      ],
      render: { mode: "stretched", stretch: 0, gradient: PLUMAGE },
      behaviors: [
        { type: "flock", radius: 4, separation: 14, alignment: 0.7, cohesion: "0.3 * cohesion" },
        { type: "speedLimit", min: "2.2 * pace", max: "3.2 * pace" },
        { type: "wander", strength: 0.5 },
        // A spring, softer across the view than up it, turns them back. They keep their distance from the camera.
        { type: "gravity", x: "-0.9 * pace * pace * x", y: "-1.80 * pace * pace * y", z: "-z - 2 * vz" },
      ],
    },
  ],
};
