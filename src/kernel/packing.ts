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
  const bytes = new Uint8Array(text.length);
  let length = 0;
  for (let at = 512; at < text.length; at++) {
    const code = text.charCodeAt(at) - FIRST_CHARACTER;
    const rest = code < PLAIN_CODES ? 0 : text.charCodeAt(++at) - FIRST_CHARACTER;
    bytes[length++] = table[code < PLAIN_CODES ? code : (code - PLAIN_CODES + 1) * PLAIN_CODES + rest];
  }
  return bytes.subarray(0, length);
}
