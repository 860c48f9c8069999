export type { Camera, CameraOptions } from "./camera.js";
export type { TextureSource } from "../drawing/images.js";
export { createRenderer, type Renderer } from "./renderer.js";
export { createStage, type Stage, type StageOptions } from "./stage.js";
export type { Textures } from "../drawing/textures.js";
