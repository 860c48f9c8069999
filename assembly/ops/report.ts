import { raise } from "../events";
import { Subject } from "../layout";
import { current, Cursor, Immediate, lane, laneBits, Lanes, laneVector, List, liveLanes } from "../operands";

/** Raises an event for each particle to which it happened. */
export function report(at: Cursor, happened: Lanes, kind: Immediate, particle: List): void {
  const subject = changetype<Subject>(particle);
  for (let lanes = liveLanes(happened, at); lanes != 0; lanes &= lanes - 1) {
    current.particle = at + (ctz(lanes) << 2);
    const position = laneVector(subject.x, subject.y, subject.z);
    const velocity = laneVector(subject.vx, subject.vy, subject.vz);
    raise(kind, subject, laneBits(subject.key), position, velocity, velocity, lane(subject.timeLeft));
  }
}
