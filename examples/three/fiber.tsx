import { Canvas } from "@react-three/fiber";
import type { ReactNode } from "react";
import { campfire, torch } from "sparkdrift/effects";
import { Particles, ParticleWorld } from "sparkdrift/fiber";

export function Camp({ wind }: { wind: number }): ReactNode {
  return (
    <Canvas camera={{ position: [0, 2, 9] }}>
      <ParticleWorld>
        <Particles effect={campfire} params={{ wind }} />
        {[-4, 4].map((x) => (
          <Particles key={x} effect={torch} position={[x, 2, 0]} scale={0.5} />
        ))}
      </ParticleWorld>
    </Canvas>
  );
}
