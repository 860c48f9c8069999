import type { Texture2D } from "regl";
import type { DrawFrame } from "../drawing/frame.js";

export { DISTORTION_RANGE, type FrameFog, type FrameLighting } from "../drawing/frame.js";

export type Frame = DrawFrame<Texture2D>;
