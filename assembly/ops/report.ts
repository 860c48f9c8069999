import { positionOf, velocityOf } from "../fields";
import { raise } from "../events";
import { Subject } from "../layout";
import { focus } from "../list";
import { Cursor, Immediate, Lanes, List, liveLanes } from "../operands";

/** Raises an event for each particle to which it happened. */
export function report(at: Cursor, happened: Lanes, kind: Immediate, particle: List): void {
  for (let lanes = liveLanes(happened, at); lanes != 0; lanes &= lanes - 1) {
    const subject = changetype<Subject>(focus(particle, at + (ctz(lanes) << 2)));
    const position = positionOf(subject);
    const velocity = velocityOf(subject);
    raise(kind, subject, subject.key, position, velocity, velocity, subject.timeLeft);
  }
}
