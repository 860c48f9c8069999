import {
  curve,
  group,
  key,
  number,
  range,
  required,
  union,
  type Help,
  type Key,
  type Kind,
} from "../kinds.js";

/** A start value that may also change over a life, or with speed or energy. */
export function changingKey(name: string, start: Kind, literal: Kind, fallback: unknown, help: Help): Key {
  const over = group(`${name}Over`, {
    range: required(range(number()), "The speeds or energies at the curve's two ends."),
    curve: required(curve(literal), "The multiplier over that range."),
  });
  const changing = group(`Changing${name}`, {
    start: key(start, "At birth.", fallback),
    end: key(start, "At death; blended from `start` over the life."),
    overLife: key(curve(literal), "A multiplier curve over age / life."),
    overSpeed: key(over, "A multiplier curve over speed."),
    overEnergy: key(over, "A multiplier curve over energy."),
  });
  return key(union(undefined, start, changing), help, fallback);
}
