export type { FollowOptions } from "../drawing/followers.js";
export type { Place } from "../drawing/scene-graph.js";
export type { ParticleObject } from "./object.js";
export { colliderOf } from "./collider.js";
export { shapeOf } from "./shape.js";
export { ParticleView, type ParticleViewOptions } from "./view.js";
