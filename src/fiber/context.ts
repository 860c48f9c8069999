import { createContext, useContext } from "react";
import type { BaseView } from "../three/view.js";
import type { World } from "../world/world.js";

export interface ParticleScene {
  readonly world: World;
  /** The `ParticleView` of `sparkdrift/three`, or of `sparkdrift/three/webgpu` under a `WebGPURenderer`. */
  readonly view: BaseView<unknown>;
}

interface Provided {
  scene: ParticleScene | null;
  /** Puts the world's update after every `useFrame` callback that is mounted now. */
  updateLast(): void;
}

export const WorldContext = /* @__PURE__ */ createContext<Provided | null>(null);

export function useProvided(caller: string): Provided {
  const provided = useContext(WorldContext);
  if (provided) return provided;
  throw new Error(`${caller} must be inside a <ParticleWorld>. Put one in your <Canvas>, around the scene.`);
}

/** The world and the view of the nearest `<ParticleWorld>`, or null while its kernel loads. */
export function useParticleWorld(): ParticleScene | null {
  return useProvided("useParticleWorld()").scene;
}
