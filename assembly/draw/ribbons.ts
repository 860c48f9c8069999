// Ribbons through an emitter's particles.
import { Drawable, Pool, Shown, Stream } from "../layout";
import { oldestStream } from "../state";
import { isShown } from "./shown";
import { addPoint, beginStrips, colorOf, endStrip, endStrips, pointOf } from "./strips";

/** The newest particle is the head. */
function addRibbons(shown: Shown, stream: Stream): void {
  const end: usize = (stream.start + stream.count) << 2;
  for (let tail: usize = stream.start << 2, head = tail; tail < end; tail = head += 4) {
    while (head + 4 < end && load<u32>(shown.strip + head + 4) == load<u32>(shown.strip + tail)) head += 4;
    const headAge = load<f32>(shown.stripAge + head);
    const span = load<f32>(shown.stripAge + tail) - headAge;
    for (let back: usize = 0; back <= head - tail; back += 4) {
      const at = head - back;
      // Going by age keeps a texture from jumping at each birth. A burst's particles are all of one age.
      const share: f32 =
        span > 1e-6
          ? (load<f32>(shown.stripAge + at) - headAge) / span
          : <f32>back / <f32>max<usize>(head - tail, 4);
      addPoint(pointOf(shown, at), colorOf(shown, shown.ribbonR, shown.ribbonG, shown.ribbonB, at), share);
    }
    endStrip();
  }
}

export function buildRibbons(pool: Pool, drawable: Drawable): void {
  if (!beginStrips(drawable.ribbon, drawable.count)) return;
  for (let stream = oldestStream(pool); stream; stream = stream.newer)
    if (isShown(pool, stream)) addRibbons(drawable.shown, stream);
  endStrips(drawable.ribbon);
}
