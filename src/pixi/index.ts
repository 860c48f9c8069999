export type { FollowOptions } from "../drawing/followers.js";
export type { Place } from "../drawing/scene-graph.js";
export type { ParticleObject } from "./object.js";
export { ParticleView } from "./view.js";
