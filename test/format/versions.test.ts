// Files that were saved in an earlier release open in every later one, so these are never edited.
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { play } from "../playing.js";

test.each(readdirSync("test/format/version-1"))(
  "version 1's %s opens, and each of its layers plays",
  async (name) => {
    const text = readFileSync(`test/format/version-1/${name}`, "utf8");
    const { layers = [{}] } = JSON.parse(text);
    const { world, emitter, run } = await play(text, {}, { maxParticles: 5000 });
    run(0.1);
    layers.forEach((_, layer) => {
      const { born, dropped } = world.stats;
      emitter.burst(3, layer);
      expect(world.stats.born + world.stats.dropped).toBeGreaterThanOrEqual(born + dropped + 3);
    });
  },
);
