// What only some effects need, in a file of its own: the built-in pictures and the shaders of materials.
export { PICTURES } from "../drawing/textures.js";
export { programOf } from "../shaders/program.js";
