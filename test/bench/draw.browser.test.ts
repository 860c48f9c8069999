import { expect, test } from "vitest";
import { count, play } from "../../bench/draw/counts.js";

test.each([
  ["fountain", 1],
  ["fountain", 1000],
  ["fields", 1],
  ["fields", 1000],
])(
  "%s from %i emitters is one draw call, at most 32 bytes a particle and no query",
  async (scene, emitters) => {
    const playing = await play({ scene, emitters, particles: 4000, side: 16 });
    const { particles, drawCalls, bytesPerParticle, queries } = count(playing, 2);
    playing.stage.dispose();
    expect(particles).toBeGreaterThan(3000);
    expect([drawCalls, queries]).toEqual([1, 0]);
    // A place alone is 12.
    expect(bytesPerParticle).toBeGreaterThan(12);
    expect(bytesPerParticle).toBeLessThanOrEqual(32);
  },
);
