// Every effect and world that names a built-in mesh gets the same `DrawMesh`.
import { expect, test } from "vitest";
import { dot, BACK_ENDS, worldOf } from "./hosts.js";

function cube(color: string, x: number, size: number) {
  return dot({
    color,
    size,
    shape: { position: { x } },
    render: { mode: "mesh", mesh: "cube", axis: { z: 1 }, lit: false },
  });
}

test.each(BACK_ENDS)(
  "%s still draws a built-in mesh when another effect or world is done with it",
  async (_, open) => {
    const [red, green] = [cube("#f00", -16, 8), cube("#0f0", 16, 12)];
    const worlds = [await worldOf(red, green), await worldOf(cube("#00f", 0, 16))];
    expect(new Set(worlds.flatMap((world) => world.batches().map(({ style }) => style.mesh))).size).toBe(1);
    const [first, second] = [await open(worlds[0]), await open(worlds[1])];
    const areas = (image) => [0, 1, 2].map((channel) => image.measure(channel).sum);
    expect(areas(first.draw())).toEqual([8 ** 2, 12 ** 2, 0]);
    expect(areas(second.draw())).toEqual([0, 0, 16 ** 2]);
    worlds[0].unload(red);
    expect(areas(first.draw())).toEqual([0, 12 ** 2, 0]);
    (first.dispose ?? first.view.dispose)();
    worlds[0].dispose();
    worlds[1].play(red);
    worlds[1].update(0.01);
    expect(areas(second.draw())).toEqual([8 ** 2, 0, 16 ** 2]);
  },
);
