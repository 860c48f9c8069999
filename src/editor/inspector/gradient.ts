export type CurveKey = [t: number, value: number | string];

/** Red, green, blue and alpha, from 0 to 255. */
export function bytesOf(hex: string): number[] {
  const digits = hex.length < 7 ? hex.slice(1).replace(/./g, "$&$&") : hex.slice(1);
  return [0, 2, 4, 6].map((at) => parseInt(digits.slice(at, at + 2) || "ff", 16));
}

/** Blended in sRGB, as the engine does, so that a key of this colour leaves the gradient as it is. */
export function colorAt(keys: CurveKey[], t: number): string {
  const [from, a] = keys.findLast(([time]) => time <= t) ?? keys[0];
  const [to, b] = keys.find(([time]) => time > t) ?? keys.at(-1)!;
  const share = to > from ? (t - from) / (to - from) : 0;
  const [start, end] = [a, b].map((hex) => bytesOf(String(hex)));
  const bytes = start.map((byte, at) => Math.round(byte + (end[at] - byte) * share));
  if (bytes[3] === 255) bytes.pop();
  return `#${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}
