export type { Place } from "../drawing/followers.js";
export { ParticleView } from "./view.js";
