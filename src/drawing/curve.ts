/**
 * A curve as an RGBA8 texture, to be read with nearest filtering: a row per channel and a texel per segment.
 * A texel holds both ends of its segment in 16 bits each, so one fetch interpolates without float textures.
 */
export interface PackedCurve {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array;
  /** The `scale` argument of `sampleCurve`: segments, lowest value, span of the values. */
  readonly scale: [number, number, number];
}

/** Every device has textures this wide. A longer curve is resampled. */
const MAX_SEGMENTS = 2048;

const packed = /* @__PURE__ */ new WeakMap<Float32Array, PackedCurve>();

/** The same object for the same samples, so that their texture is shared. */
export function packCurve(samples: Float32Array, channels: number): PackedCurve {
  const known = packed.get(samples);
  const curve = known?.height === channels ? known : pack(samples, channels);
  packed.set(samples, curve);
  return curve;
}

function pack(samples: Float32Array, channels: number): PackedCurve {
  const last = samples.length / channels - 1;
  const width = Math.min(last, MAX_SEGMENTS);
  const lowest = samples.reduce((a, b) => Math.min(a, b));
  const span = samples.reduce((a, b) => Math.max(a, b)) - lowest;

  function quantise(knot: number, channel: number): number {
    const position = (knot * last) / width;
    const index = Math.min(Math.floor(position), last - 1);
    const from = samples[index * channels + channel];
    const to = samples[(index + 1) * channels + channel];
    return span > 0 ? Math.round(((from + (to - from) * (position - index) - lowest) / span) * 0xffff) : 0;
  }

  const texels = new DataView(new ArrayBuffer(width * channels * 4));
  for (let channel = 0; channel < channels; channel++) {
    for (let segment = 0; segment < width; segment++) {
      const at = (channel * width + segment) * 4;
      texels.setUint16(at, quantise(segment, channel));
      texels.setUint16(at + 2, quantise(segment + 1, channel));
    }
  }
  return { width, height: channels, data: new Uint8Array(texels.buffer), scale: [width, lowest, span] };
}
