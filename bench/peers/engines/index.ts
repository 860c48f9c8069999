import type { Plan, Simulation } from "../scenes.js";

export type Create = (plan: Plan) => Simulation | Promise<Simulation>;

interface Engine {
  title: string;
  /** A peer's package, for its version. */
  package?: string;
  load(): Promise<Create>;
}

const TABLE = {
  sparkdrift: { title: "Sparkdrift, update", load: async () => (await import("./sparkdrift.js")).create },
  upload: {
    title: "Sparkdrift, with upload",
    load: async () => (await import("./sparkdrift.js")).createUploading,
  },
  quarks: {
    title: "three.quarks",
    package: "three.quarks",
    load: async () => (await import("./quarks.js")).create,
  },
  babylon: {
    title: "Babylon.js",
    package: "@babylonjs/core",
    load: async () => (await import("./babylon.js")).create,
  },
  nebula: {
    title: "three-nebula",
    package: "three-nebula",
    load: async () => (await import("./nebula.js")).create,
  },
  proton: {
    title: "Proton (2D)",
    package: "proton-engine",
    load: async () => (await import("./proton.js")).create,
  },
  pixi: {
    title: "Pixi emitter (2D)",
    package: "@pixi/particle-emitter",
    load: async () => (await import("./pixi.js")).create,
  },
};

export type EngineName = keyof typeof TABLE;
export const ENGINES: Record<EngineName, Engine> = TABLE;

export const isPeer = (engine: EngineName): boolean => ENGINES[engine].package !== undefined;
