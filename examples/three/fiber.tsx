import { useFrame, type ThreeElements } from "@react-three/fiber";
import { useEffect, useRef, type ReactNode } from "react";
import { createWorld, type Effect, type World } from "sparkdrift";
import { ParticleView } from "sparkdrift/three";
import type { Group } from "three";

export function Particles({ effect, ...props }: { effect: Effect } & ThreeElements["group"]): ReactNode {
  const group = useRef<Group>(null);
  const playing = useRef<World>(null);

  useEffect(() => {
    // Strict mode unmounts at once, before the world is ready.
    let isMounted = true;
    let view: ParticleView | undefined;
    void createWorld().then((world) => {
      if (!isMounted) return world.dispose();
      playing.current = world;
      view = new ParticleView(world);
      group.current?.add(view);
      world.play(effect);
    });
    return () => {
      isMounted = false;
      view?.removeFromParent().dispose();
      playing.current?.dispose();
      playing.current = null;
    };
  }, [effect]);

  useFrame((_, seconds) => playing.current?.update(seconds));
  return <group ref={group} {...props} />;
}
