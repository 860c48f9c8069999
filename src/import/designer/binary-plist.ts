// An emitter is one flat dictionary, so this reads that alone. A general parser follows every reference, and a
// few hundred bytes of lists that share their items would keep it busy for ever.
import { ImportError } from "../error.js";
import { checkLimit } from "../limits.js";
import { startsWith, viewOf } from "../bytes.js";

const TRAILER_BYTES = 32;
/** The high half of an object's first byte. The low half is its length. */
const [SIMPLE, INTEGER, REAL, DATA, ASCII, UTF16, DICTIONARY] = [0, 1, 2, 4, 5, 6, 13];

function damaged(): never {
  throw new ImportError("The binary plist is damaged or cut short.");
}

export function readBinaryPlist(bytes: Uint8Array): Record<string, unknown> {
  if (!startsWith(bytes, "bplist0")) throw new ImportError("Expected a binary plist of version 0.");
  const slice = (at: number, length: number): Uint8Array =>
    at >= 0 && at + length <= bytes.length ? bytes.subarray(at, at + length) : damaged();
  const whole = (at: number, length: number): number =>
    length > 0 && length <= 16 ? slice(at, length).reduce((sum, byte) => sum * 256 + byte, 0) : damaged();

  const trailer = bytes.length - TRAILER_BYTES;
  const [offsetBytes, referenceBytes] = slice(trailer + 6, 2);
  const [objects, top, table] = [8, 16, 24].map((at) => whole(trailer + at, 8));

  function locate(reference: number): { type: number; length: number; at: number } {
    const at = reference < objects ? whole(table + reference * offsetBytes, offsetBytes) : damaged();
    const [type, length] = [whole(at, 1) >> 4, bytes[at] & 15];
    if (length < 15 || type < DATA) return { type, length, at: at + 1 };
    const lengthBytes = 2 ** (whole(at + 1, 1) & 15);
    return { type, length: whole(at + 2, lengthBytes), at: at + 2 + lengthBytes };
  }

  let textBytes = 0;
  function valueOf(reference: number): unknown {
    const { type, length, at } = locate(reference);
    if (type === SIMPLE) return length === 0 ? undefined : length === 9;
    if (type === INTEGER)
      return length < 3
        ? whole(at, 2 ** length)
        : Number(viewOf(slice(at + 2 ** length - 8, 8)).getBigInt64(0));
    if (type === REAL)
      return length === 2 ? viewOf(slice(at, 4)).getFloat32(0) : viewOf(slice(at, 8)).getFloat64(0);
    if (type === DATA) return slice(at, length);
    if (type !== ASCII && type !== UTF16) return {};
    const text = slice(at, type === ASCII ? length : length * 2);
    // Many entries may share one long text.
    checkLimit("fileBytes", (textBytes += text.length), "The size of the plist's text");
    return new TextDecoder(type === ASCII ? "utf-8" : "utf-16be").decode(text);
  }

  const { type, length, at } = locate(top);
  if (type !== DICTIONARY) throw new ImportError("Expected a dictionary at the top of the binary plist.");
  checkLimit("entries", length, `The number of entries in the file, ${length},`);
  const item = (index: number): unknown => valueOf(whole(at + index * referenceBytes, referenceBytes));
  return Object.fromEntries(
    Array.from({ length }, (_, index) => {
      const key = item(index);
      return [typeof key === "string" ? key : damaged(), item(length + index)];
    }),
  );
}
