"use client";

export { Particles, type ParticlesProps } from "./particles.js";
