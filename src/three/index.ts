export type { Place } from "../drawing/followers.js";
export { colliderOf } from "./collider.js";
export { shapeOf } from "./shape.js";
export { ParticleView, type ParticleViewOptions } from "./view.js";
