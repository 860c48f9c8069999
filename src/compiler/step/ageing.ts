// Ages, lives and the frames that follow from them.
import { frameCount } from "../../format/rules.js";
import { isAnimated, needsCompensatedAge } from "../changes.js";
import type { Context } from "../context.js";
import { add, below, choose, least, most, mul, ratio, sub } from "../ir/arithmetic.js";
import { apply, type Term } from "../ir/graph.js";
import type { State } from "../state.js";

/** Seconds by which a sum of rounded steps may fall short of a deadline that it has reached. */
const AGE_SLACK = 2e-5;

export function slackOf(context: Context, { age }: State): Term {
  return needsCompensatedAge(context) ? add(mul(age, 2e-7), AGE_SLACK) : AGE_SLACK;
}

/** The age at which life, energy or the fade after a stop runs out. */
export function lastAgeOf({ age, life, deadline, energy, energyDecay, minEnergy }: State): Term {
  const latest = least(life, deadline);
  if (energyDecay === 0) return latest;
  return least(
    latest,
    choose(below(0, energyDecay), most(add(age, ratio(sub(energy, minEnergy), energyDecay)), 0), Infinity),
  );
}

export function frameAt(
  context: Context,
  { life, fps, frame, startFrame: start }: State,
  age: Term,
  slack: Term,
): Term {
  if (!isAnimated(context)) return frame;
  const { sprite } = context.layer;
  const frames = frameCount(sprite);
  if (sprite.fps !== undefined) return apply("cycleFrames", { age, slack, fps, start, frames }).result;
  // Once through: an age in the middle of the last frame stands for any later one.
  const share = least(ratio(add(age, slack), life), 1 - 0.5 / frames);
  return apply("cycleFrames", { age: share, slack: 0, fps: frames, start, frames }).result;
}
