export type { Camera, CameraOptions } from "./camera.js";
export type { TextureSource } from "./images.js";
export { createRenderer, type Renderer } from "./renderer.js";
export { createStage, type Stage, type StageOptions } from "./stage.js";
export type { Textures } from "./textures.js";
