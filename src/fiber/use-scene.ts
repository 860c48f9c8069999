import { useThree } from "@react-three/fiber";
import { useEffect, useMemo, useState } from "react";
import type { ParticleViewOptions } from "../three/view.js";
import { ParticleView } from "../three/webgl/view.js";
import { createWorld, type WorldOptions } from "../world/world.js";
import type { ParticleScene } from "./context.js";

async function open(
  hasNodes: boolean,
  options: WorldOptions,
  viewOptions?: ParticleViewOptions,
): Promise<ParticleScene> {
  const View = hasNodes ? (await import("../three/webgpu/view.js")).ParticleView : ParticleView;
  const world = await createWorld(options);
  try {
    return { world, view: new View(world, viewOptions) };
  } catch (error) {
    world.dispose();
    throw error;
  }
}

function close({ world, view }: ParticleScene): void {
  view.removeFromParent().dispose();
  world.dispose();
}

/** A world and its view, which last while the component is mounted with these options. */
export function useScene(options: WorldOptions, viewOptions?: ParticleViewOptions): ParticleScene | null {
  const hasNodes = useThree(({ gl }) => "isRenderer" in gl);
  const [loaded, setLoaded] = useState<{ scene: ParticleScene; opening: unknown } | null>(null);
  const lease = useMemo<{ isHeld: boolean; opening?: Promise<ParticleScene> }>(
    () => ({ isHeld: false }),
    [hasNodes, options, viewOptions],
  );

  useEffect(() => {
    lease.isHeld = true;
    if (!lease.opening) {
      const opening = (lease.opening = open(hasNodes, options, viewOptions));
      opening.then(
        (scene) => lease.opening === opening && setLoaded({ scene, opening }),
        // Thrown in a render, it reaches an error boundary.
        (error: unknown) =>
          setLoaded(() => {
            throw error;
          }),
      );
    }
    return () => {
      lease.isHeld = false;
      // Not at once: strict mode mounts it again, and the children's clean-ups have yet to run.
      queueMicrotask(() => {
        if (lease.isHeld) return;
        lease.opening?.then(close, () => {});
        lease.opening = undefined;
        setLoaded(null);
      });
    };
  }, [lease, hasNodes, options, viewOptions]);

  return loaded && loaded.opening === lease.opening ? loaded.scene : null;
}
