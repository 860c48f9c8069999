import type { ReadyEffect } from "./ready.js";

export const dissolvingLogo: ReadyEffect = {
  name: "dissolvingLogo",
  meta: {
    title: "Dissolving logo",
    description: "A logo that burns away into drifting dust, and gathers again. Swap in your own shape.",
    camera: "2d",
    trueScale: 0.003,
  },
  dimensions: 2,
  params: {
    pace: { value: 1, min: 0.2, max: 3 },
    scatter: { value: 1, min: 0.2, max: 2 },
    tint: "#58c8ff",
    heat: "#ff8a30",
  },
  layers: [
    {
      name: "logo",
      space: "local",
      emit: { bursts: [{ count: 32000 }] },
      life: "forever",
      // An `image` shape with `useColor` works as well, with a white `tint`.
      shape: {
        type: "mesh",
        positions: [
          -61, 34, 0, -58, 53, 0, -107, 34, 0, -111, 53, 0, -118, 25, 0, -135, 33, 0, -119, 18, 0, -139, 11,
          0, -112, 9, 0, -123, -9, 0, -83, 9, 0, -94, -9, 0, -67, -11, 0, -87, -18, 0, -71, -33, 0, -88, -25,
          0, -95, -53, 0, -99, -34, 0, -148, -53, 0, -145, -34, 0, -61, -53, 0, -42, -53, 0, -39, 53, 0, -24,
          34, 0, 17, 53, 0, 6, 34, 0, 33, 33, 0, 13, 25, 0, 27, 2, 0, 10, 10, 0, 3, -18, 0, -1, 1, 0, -35,
          -18, 0, -31, 1, 0, 31, -53, 0, 50, -53, 0, 47, 29, 0, 64, 21, 0, 76, 53, 0, 80, 34, 0, 104, 53, 0,
          93, 34, 0, 124, 29, 0, 103, 21, 0, 108, -53, 0, 89, -53, 0, 60, -2, 0, 56, -21, 0, 99, -2, 0, 95,
          -21, 0, 122, -53, 0, 141, -53, 0, 143, 53, 0, 158, 34, 0, 200, 53, 0, 188, 34, 0, 216, 33, 0, 196,
          25, 0, 210, 5, 0, 193, 13, 0, 186, -15, 0, 182, 4, 0, 148, -15, 0, 152, 4, 0, 178, -7, 0, 164, -22,
          0, 203, -30, 0, 183, -39, 0, 199, -53, 0, 180, -53, 0, 213, -53, 0, 232, -53, 0, 235, 53, 0, 253,
          53, 0, 311, 53, 0, 293, 53, 0, 307, 31, 0, 290, 39, 0, 268, 0, 0, 240, 0, 0, 295, -31, 0, 274, -39,
          0, 290, -53, 0, 271, -53, 0, -232, 0, 0, -166, 0, 0, -214, 15, 0, -215, 84, 0, -244, 15, 0, -298, 0,
          0, -250, -15, 0, -249, -84, 0, -220, -15, 0,
        ],
        indices: [
          0, 1, 2, 2, 1, 3, 2, 3, 4, 4, 3, 5, 4, 5, 6, 6, 5, 7, 6, 7, 8, 8, 7, 9, 8, 9, 10, 10, 9, 11, 10, 11,
          12, 12, 11, 13, 12, 13, 14, 14, 13, 15, 14, 15, 16, 16, 15, 17, 16, 17, 18, 18, 17, 19, 20, 21, 22,
          22, 21, 23, 22, 23, 24, 24, 23, 25, 24, 25, 26, 26, 25, 27, 26, 27, 28, 28, 27, 29, 28, 29, 30, 30,
          29, 31, 30, 31, 32, 32, 31, 33, 34, 35, 36, 36, 35, 37, 36, 37, 38, 38, 37, 39, 38, 39, 40, 40, 39,
          41, 40, 41, 42, 42, 41, 43, 42, 43, 44, 44, 43, 45, 46, 47, 48, 48, 47, 49, 50, 51, 52, 52, 51, 53,
          52, 53, 54, 54, 53, 55, 54, 55, 56, 56, 55, 57, 56, 57, 58, 58, 57, 59, 58, 59, 60, 60, 59, 61, 60,
          61, 62, 62, 61, 63, 64, 65, 66, 66, 65, 67, 66, 67, 68, 68, 67, 69, 70, 71, 72, 72, 71, 73, 74, 75,
          76, 76, 75, 77, 76, 77, 78, 78, 77, 79, 78, 79, 80, 80, 79, 81, 80, 81, 82, 82, 81, 83, 84, 85, 86,
          84, 86, 87, 84, 87, 88, 84, 88, 89, 84, 89, 90, 84, 90, 91, 84, 91, 92, 84, 92, 85,
        ],
      },
      attributes: {
        lag: "x / 620 + 0.08 * noise(x / 28, y / 28) + 0.06 * random()",
        way: [0.3, 1],
        gone: 0,
        clock: 0,
        pale: "smoothstep(-60, 60, y)",
        // The first grains are wider and dark, and lie behind the rest as an outline.
        rim: "id % 32000 < 11000",
        red: 0,
        green: 0,
        blue: 0,
      },
      onSpawn: ["red = r * (1 - 0.94 * rim)", "green = g * (1 - 0.85 * rim)", "blue = b * (1 - 0.68 * rim)"],
      onUpdate: [
        "clock += pace * dt",
        // A front sweeps in from the right and back, every 5.5 s. Each grain is `gone` by how far it is behind that front.
        "gone = clamp(0.8 * lag + 0.04 - 0.55 * cos(1.15 * clock), 0, 1)",
        "r = mix(red * mix(tint.r, 1, pale), heat.r, smoothstep(0, 0.02, gone))",
        "g = mix(green * mix(tint.g, 1, pale), heat.g * (1.4 - 1.2 * gone), smoothstep(0, 0.02, gone))",
        "b = mix(blue * mix(tint.b, 1, pale), heat.b + 0.7 * gone, smoothstep(0, 0.02, gone))",
        "a = 1 - gone * gone",
        "size = mix(3 + 4.5 * rim, 1.2 + way, smoothstep(0, 0.12, gone))",
      ],
      offset: {
        x: "scatter * gone * (120 * way * gone + 190 * noise(x / 130, y / 90 + way, 2 * gone + 0.2 * time))",
        y: "scatter * gone * (300 * way - 110 + 300 * noise(x / 130 + 9, y / 90, 2 * gone + way + 0.2 * time))",
      },
      sprite: { texture: "circle" },
      render: { mode: "point", brightness: 1.15 },
    },
  ],
};
