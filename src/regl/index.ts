export type { TextureSource } from "../drawing/images.js";
export type { Textures } from "../drawing/textures.js";
export type { Camera, CameraOptions } from "../stage/camera.js";
export type { Pass, StageObject } from "./objects.js";
export { createRenderer, type DrawOptions, type Renderer } from "./renderer.js";
export type { StageOptions } from "./stage-options.js";
export { createStage } from "./checked-stage.js";
export type { Stage } from "./stage.js";
