import { Decompress } from "fflate";
import { checkLimit } from "../limits.js";

/** Deflate expands about 1,000 times at most, so this much input cannot overshoot the limit by more than 4 MiB. */
const SLICE = 4096;

export function concatenate(parts: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  parts.reduce((at, part) => (whole.set(part, at), at + part.length), 0);
  return whole;
}

export function checkInflated(bytes: number): void {
  checkLimit("inflatedBytes", bytes, "The texture's unpacked size");
}

/** Unpacks gzip or zlib, and stops at the limit. */
export function inflate(packed: Uint8Array): Uint8Array {
  const parts: Uint8Array[] = [];
  let length = 0;
  const stream = new Decompress((part) => {
    checkInflated((length += part.length));
    parts.push(part);
  });
  for (let at = 0; at < packed.length; at += SLICE)
    stream.push(packed.subarray(at, at + SLICE), at + SLICE >= packed.length);
  return concatenate(parts);
}
