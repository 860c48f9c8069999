// Ribbons through an emitter's particles.
import { Drawable, LIFE, Pool, Shown, Stream } from "../layout";
import { writeRecord } from "./pixel-inputs";
import { drawableOf } from "./shown";
import { offsetIn, orderByKeys } from "./sort";
import { addPoint, colorOf, endStrip, nextVertex, pointOf } from "./strips";

/** Parents that give birth along their paths take turns, so the particles of one ribbon are not side by side. */
function areInterleaved(pool: Pool): bool {
  for (let feed = pool.feeds; feed; feed = feed.next) if (feed.kind == LIFE) return true;
  return false;
}

function offsetAt(stream: Stream, order: usize, index: i32): usize {
  return order ? offsetIn(order, index) : (<usize>(stream.start + index)) << 2;
}

/** Gives the next point its material's inputs, this share of the way from one particle to another. */
function addInputs(drawable: Drawable, from: usize, to: usize, share: f32): void {
  const vertex = nextVertex(drawable.ribbon);
  writeRecord(drawable, vertex, from, to, share);
  writeRecord(drawable, vertex + 1, from, to, share);
}

/** The newest particle is the head. Without an `order`, the particles are taken as they lie. */
function addRibbons(drawable: Drawable, shown: Shown, stream: Stream, order: usize): void {
  for (let tail = 0, head = 0; tail < stream.count; tail = ++head) {
    const strip = load<u32>(shown.strip + offsetAt(stream, order, tail));
    while (head + 1 < stream.count && load<u32>(shown.strip + offsetAt(stream, order, head + 1)) == strip)
      head++;
    const headAge = load<f32>(shown.stripAge + offsetAt(stream, order, head));
    const span = load<f32>(shown.stripAge + offsetAt(stream, order, tail)) - headAge;
    for (let back = 0; back <= head - tail; back++) {
      const at = offsetAt(stream, order, head - back);
      // Going by age keeps a texture from jumping at each birth. A burst's particles are all of one age.
      const share: f32 =
        span > 1e-6
          ? (load<f32>(shown.stripAge + at) - headAge) / span
          : <f32>back / <f32>max(head - tail, 1);
      if (drawable.pixelStride) addInputs(drawable, at, at, 0);
      addPoint(pointOf(shown, at), colorOf(shown, shown.ribbonR, shown.ribbonG, shown.ribbonB, at), share);
    }
    endStrip();
  }
}

export function addRibbonsOf(pool: Pool, shown: Shown, stream: Stream): void {
  addRibbons(drawableOf(pool), shown, stream, areInterleaved(pool) ? orderByKeys(shown.strip, stream) : 0);
}
