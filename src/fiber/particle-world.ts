import { useFrame, useThree } from "@react-three/fiber";
import { createElement, useEffect, useMemo, useReducer, useRef, type ReactNode, type RefObject } from "react";
import type { ParticleViewOptions } from "../three/view.js";
import type { WorldOptions } from "../world/world.js";
import { WorldContext, type ParticleScene } from "./context.js";
import { useScene } from "./use-scene.js";
import { useStable } from "../react/use-stable.js";

/** A change of any option makes a new world. */
export interface ParticleWorldProps extends WorldOptions {
  viewOptions?: ParticleViewOptions;
  children?: ReactNode;
}

function Updater({ world, view, wasIdle }: ParticleScene & { wasIdle: RefObject<boolean> }): null {
  const wake = useThree((state) => state.invalidate);
  useEffect(() => void (world.onWake = view.onTextureChange = wake), [world, view, wake]);
  useFrame(({ frameloop }, seconds) => {
    const isOnDemand = frameloop === "demand";
    // On demand, the first frame's time is that of the rest before it. A change of `frameloop` resets the clock.
    world.update(isOnDemand && wasIdle.current ? 0 : Math.max(seconds, 0));
    wasIdle.current = isOnDemand && world.isIdle;
    if (wasIdle.current) world.noteRest();
    else if (isOnDemand) wake();
  });
  return null;
}

/** Makes, updates and draws the one world that the `<Particles>` inside it share. */
export function ParticleWorld({ children, viewOptions, ...options }: ParticleWorldProps): ReactNode {
  const scene = useScene(useStable(options), useStable(viewOptions));
  const wasIdle = useRef(true);
  // Frame callbacks run in the order of their mounting, and a priority above 0 would take over the rendering.
  const [key, updateLast] = useReducer((count: number) => count + 1, 0);
  const value = useMemo(() => ({ scene, updateLast }), [scene]);

  return createElement(
    WorldContext.Provider,
    { value },
    children,
    scene && createElement("primitive", { key: `view ${scene.view.id}`, object: scene.view }),
    scene && createElement(Updater, { key, ...scene, wasIdle }),
  );
}
