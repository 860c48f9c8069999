/** The calls that the arena makes, in a level that is small enough to read. */
export const SNIPPET = `// A small version of bench/game/arena.ts.
import { createStage } from "sparkdrift/regl";
import { bloom } from "sparkdrift/filters";
import { explosion, sparks, torch } from "sparkdrift/effects";

const canvas = document.querySelector("canvas");
const stage = await createStage(canvas, {
  background: "#06070d",
  camera: { position: { y: 7, z: 14 } },
  filters: [bloom()],
});
const { world } = stage;
const cast = [torch, sparks, explosion].map((effect) => world.load(effect));
const crate = world.addBehavior({
  type: "collider",
  shape: { type: "box", size: { x: 2, y: 2, z: 2 } },
  bounce: 0.4,
});

let [time, plays, hits] = [0, 0, 0];
const angleOf = (index) => 2.4 * index + time / 4;
function positionOf(index) {
  const [radius, angle] = [2 + index / 5, angleOf(index)];
  return { x: radius * Math.cos(angle), y: 1.2, z: radius * Math.sin(angle) };
}
function play(index) {
  const position = positionOf(index);
  const emitter = world.play(cast[index % 3], { position, scale: 0.4 });
  emitter.on("collision", () => hits++);
  return emitter;
}
const emitters = Array.from({ length: 30 }, (_, index) => play(index));

stage.onFrame((seconds) => {
  time += seconds;
  // Five times a second, one stops and another takes its place.
  for (; plays < 5 * time; plays++) {
    const index = plays % emitters.length;
    emitters[index].stop();
    emitters[index] = play(index);
  }
  emitters.forEach((emitter, index) => {
    emitter.moveTo(positionOf(index));
    emitter.setRotation({ y: (-180 * angleOf(index)) / Math.PI });
  });
  crate.set({ shape: { position: { x: 4 * Math.sin(time) } } });
});
`;
