export type { FollowOptions } from "../drawing/followers.js";
export type { Place } from "../drawing/scene-graph.js";
export type { ParticleObject } from "./object.js";
export type { Materials } from "./own-materials.js";
export { colliderOf } from "./collider.js";
export { shapeOf } from "./shape.js";
export type { ParticleViewOptions } from "./view.js";
export { ParticleView } from "./webgl/view.js";
