import { FIRST_CHARACTER, PLAIN_CODES } from "../../src/kernel/packing.js";

/** The text that `unpack` reads. */
export function pack(bytes: Uint8Array): string {
  const counts = new Uint32Array(256);
  for (const byte of bytes) counts[byte]++;
  const table = [...counts.keys()].sort((a, b) => counts[b] - counts[a]);
  const spell = (code: number): string => {
    const escape = code < PLAIN_CODES ? [] : [PLAIN_CODES + Math.floor(code / PLAIN_CODES) - 1];
    return String.fromCharCode(...[...escape, code % PLAIN_CODES].map((digit) => FIRST_CHARACTER + digit));
  };
  return (
    Buffer.from(table).toString("hex") + Array.from(bytes, (byte) => spell(table.indexOf(byte))).join("")
  );
}
