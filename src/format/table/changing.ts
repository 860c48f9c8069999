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
    range: required(range(number()), "What the curve's two ends stand for."),
    curve: required(curve(literal), "The factor along that range."),
  });
  const changing = group(`Changing${name}`, {
    start: key(start, "At birth.", fallback),
    end: key(start, "At death; blended from `start` over the life."),
    overLife: key(curve(literal), "A factor, by age / life."),
    overSpeed: key(over, "A factor, by speed."),
    overEnergy: key(over, "A factor, by energy."),
  });
  return key(union(undefined, start, changing), help, fallback);
}
