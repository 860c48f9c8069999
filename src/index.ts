export { EffectError } from "./effect/error.js";
export type { Behavior, Effect, Layer } from "./effect/generated/public.js";
export type { BatchSource, DrawBatch } from "./world/batch.js";
export type { Emitter, PlayOptions } from "./world/emitter.js";
export type { Bounds, Particles } from "./world/inspector.js";
export type { ParticleEvent } from "./world/listeners.js";
export type { LoadedEffect } from "./world/loaded.js";
export type { WorldBehavior } from "./world/world-behavior.js";
export { createWorld, type World, type WorldOptions, type WorldStats } from "./world/world.js";
