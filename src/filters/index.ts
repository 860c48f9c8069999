export type { Filter, FilterContext, FilterPass, FilterTarget } from "../regl/filter.js";
export { afterimage, type Afterimage } from "./afterimage.js";
export { bloom, type Bloom } from "./bloom.js";
export { blur, type Blur } from "./blur.js";
export { distortion, type Distortion } from "./distortion.js";
export { ssao, type Ssao } from "./ssao.js";
