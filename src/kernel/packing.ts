// A binary as text. Unlike base64 it keeps bytes apart, so that a server's gzip still finds their repeats.
// It is plain ASCII, and so survives any encoding of the script.

/** Each byte is one character, or an escape and one. */
export const FIRST_CHARACTER = 35;
export const PLAIN_CODES = 90;

/** The text begins with the bytes in the order of their codes, commonest first, in hex. */
export function unpack(text: string): Uint8Array<ArrayBuffer> {
  const table = Uint8Array.from({ length: 256 }, (_, code) =>
    parseInt(text.slice(code * 2, code * 2 + 2), 16),
  );
  const bytes = new TextEncoder().encode(text);
  let length = 0;
  // This runs once, unoptimised, so it does as little as it can for each byte.
  for (let at = 512, end = bytes.length; at < end;) {
    const code = bytes[at++] - FIRST_CHARACTER;
    bytes[length++] =
      table[
        code < PLAIN_CODES ? code : (code - PLAIN_CODES + 1) * PLAIN_CODES + bytes[at++] - FIRST_CHARACTER
      ];
  }
  return bytes.subarray(0, length);
}
