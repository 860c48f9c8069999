export { useParticleWorld, type ParticleScene } from "./context.js";
export { ParticleWorld, type ParticleWorldProps } from "./particle-world.js";
export { Particles, type ParticlesProps } from "./particles.js";
