export { EffectError } from "./format/error.js";
export { withText } from "./format/with-text.js";
export type { Behavior, Effect, Layer } from "./format/generated/public.js";
export type {
  BatchSource,
  DrawBatch,
  DrawLights,
  DrawSlice,
  DrawStyle,
  DrawView,
} from "./world/draw/batch.js";
export type { Emitter } from "./world/emitter.js";
export type { MoveOptions, PlayOptions } from "./world/play-options.js";
export type { Bounds, Particles } from "./world/runtime/inspector.js";
export type { ParticleEvent } from "./world/runtime/listeners.js";
export type { LoadedEffect } from "./world/loaded.js";
export { defineBehavior, type ScriptBehavior } from "./world/script-behavior.js";
export type { ChangeOptions, WorldBehavior } from "./world/world-behavior.js";
export { createWorld, type World, type WorldOptions, type WorldStats } from "./world/world.js";
export type { Viewport } from "./world/viewport.js";
export type { ColorLike } from "./world/colors.js";
