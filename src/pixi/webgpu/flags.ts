// WebGPU's bit flags, which TypeScript's DOM types do not declare.

export const BUFFER_USAGE = { COPY_DST: 0x8, VERTEX: 0x20, UNIFORM: 0x40, STORAGE: 0x80 };
export const TEXTURE_USAGE = { COPY_DST: 0x2, TEXTURE_BINDING: 0x4 };
export const SHADER_STAGE = { VERTEX: 0x1, FRAGMENT: 0x2 };
