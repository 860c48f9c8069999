// What `sparkdrift/regl` is under the export condition "production".
export { createRenderer } from "./renderer.js";
export { createStage } from "./unchecked-stage.js";
