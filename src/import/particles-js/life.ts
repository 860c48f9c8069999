import type { Layer, Value } from "../../format/generated/public.js";
import { found } from "../../format/wording.js";
import { formula, joined } from "../writing.js";
import { ANYWHERE } from "./edges.js";
import type { Options } from "./options.js";
import { drawn, product, shareOf } from "./values.js";

/** Animations stand still while a particle waits. */
export const AWAKE: Layer = { attributes: { awake: 0 }, onUpdate: ["awake += (age >= wakes) * dt"] };

/** `bounds` are in percent, from the top left corner. */
export function destructionOf(destroy: Options): Layer {
  const mode = destroy.text("mode") ?? "none";
  if (mode !== "none") destroy.lacks("mode", found(mode));
  destroy.skip("split", "explode");
  const [across, down] = ["100 * (0.5 + x / viewWidth)", "100 * (0.5 - y / viewHeight)"];
  const tests = { left: `${across} <=`, right: `${across} >=`, top: `${down} <=`, bottom: `${down} >=` };
  return joined(
    ...Object.entries(tests).map(([side, test]): Layer => {
      const bound = drawn(destroy.group("bounds").range(side, 0));
      return bound ? { attributes: { [`${side}Bound`]: bound }, killWhen: `${test} ${side}Bound` } : {};
    }),
  );
}

/** `shown` is 0 while a particle waits for a life to begin. */
export function lifeOf(particles: Options): { layer: Layer; shown: Value } {
  const life = particles.group("life");
  const [[delay, firstDelay], [duration, firstDuration]] = ["delay", "duration"].map((key) => {
    const time = life.group(key);
    time.leaveOut("random");
    const seconds = drawn(time.range("value", 0, 0));
    return [seconds, product(seconds, shareOf(time))];
  });
  const count = life.number("count", 0);
  const shown = delay === 0 ? 1 : "(age >= wakes)";
  const attributes = delay === 0 ? undefined : { wakes: firstDelay };
  if (duration === 0) return { layer: { life: "forever", attributes }, shown };
  if (count === 1)
    return {
      layer: { life: delay === 0 ? firstDuration : formula`wakes + ${firstDuration}`, attributes },
      shown,
    };
  // Each further life begins at a random place.
  const layer: Layer = {
    life: "forever",
    attributes: { wakes: firstDelay, ends: formula`wakes + ${firstDuration}`, lives: 0 },
    onUpdate: [
      `x = age >= ends ? ${ANYWHERE.x} : x`,
      `y = age >= ends ? ${ANYWHERE.y} : y`,
      "lives += age >= ends",
      formula`wakes = age >= ends ? age + ${delay} : wakes`,
      formula`ends = age >= ends ? wakes + ${duration} : ends`,
    ],
    killWhen: count > 0 ? formula`lives >= ${count}` : undefined,
  };
  return { layer, shown };
}
