import { Crowd, Span } from "../layout";
import { splat, write } from "../simd";
import { Column, current, IN_NURSERY, Output, spanAt } from "../vm/operands";

/** The acceleration that the neighbours of a `Crowd` give, which was worked out before the step. Newborns get none. */
export function crowdPull(ax: Output, ay: Output, az: Output, crowd: Column): void {
  const buffer = load<Crowd>(crowd + spanAt(current.spans).start).pull;
  const x = buffer.data + current.poolOffset;
  const y = x + (buffer.count << 2);
  const z = y + (buffer.count << 2);
  const isKnown = current.poolOffset != IN_NURSERY && buffer.count >= current.pool.capacity;
  for (let span = current.spans; span < current.spansEnd; span += offsetof<Span>()) {
    for (let at = spanAt(span).start; at < spanAt(span).end; at += 16) {
      write(ax + at, isKnown ? v128.load(x + at) : splat(0));
      write(ay + at, isKnown ? v128.load(y + at) : splat(0));
      write(az + at, isKnown ? v128.load(z + at) : splat(0));
    }
  }
}
