// Effects compared by what they say: as a user wrote them, or as they are once checked. The order of keys, keys that
// are undefined, and the `meta` at the top do not count.
import { isPlain } from "../../format/check.js";
import { Expression } from "../../format/expression/expression.js";

type Fields = Record<string, unknown>;

/** The format nests no deeper, so this only keeps a cycle from hanging the hash. */
const DEEPEST_HASH = 8;
/** Of a long list, such as an image's pixels. */
const MOST_HASHED_ITEMS = 32;

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || ArrayBuffer.isView(value);
}

function counts(fields: Fields, name: string, depth: number): boolean {
  return fields[name] !== undefined && (depth > 0 || name !== "meta");
}

function hashText(text: string): number {
  let hash = text.length;
  for (let at = 0; at < text.length; at += 1 + (text.length >> 4))
    hash = (Math.imul(hash, 31) + text.charCodeAt(at)) | 0;
  return hash;
}

/** Equal contents have equal hashes. */
export function hashOf(value: unknown, depth = 0): number {
  if (typeof value === "number") return (value * 1048573) | 0;
  if (typeof value === "string") return hashText(value);
  if (typeof value !== "object" || value === null || depth > DEEPEST_HASH) return value ? 1 : 0;
  if (value instanceof Expression) return hashText(value.source);
  let hash = 0;
  if (isList(value)) {
    const stride = Math.ceil(value.length / MOST_HASHED_ITEMS);
    for (let index = 0; index < value.length; index += stride)
      hash = (Math.imul(hash, 31) + hashOf(value[index], depth + 1)) | 0;
  } else if (isPlain(value)) {
    for (const name in value) {
      if (!counts(value as Fields, name, depth)) continue;
      const entry = Math.imul(hashOf((value as Fields)[name], depth + 1) ^ hashText(name), 0x2c1b3c6d);
      hash = (hash + (entry ^ (entry >>> 15))) | 0;
    }
  }
  return hash;
}

function isSameList(known: ArrayLike<unknown>, value: ArrayLike<unknown>, depth: number): boolean {
  if (known.length !== value.length || Array.isArray(known) !== Array.isArray(value)) return false;
  for (let index = 0; index < known.length; index++) {
    if (known[index] !== value[index] && !isSame(known[index], value[index], depth + 1)) return false;
  }
  return true;
}

/** An instance of a class equals nothing, because only the checker knows which of its members count. */
export function isSame(known: unknown, value: unknown, depth = 0): boolean {
  if (known === value) return true;
  if (typeof known !== "object" || typeof value !== "object" || known === null || value === null)
    return false;
  if (known instanceof Expression) return value instanceof Expression && known.source === value.source;
  if (isList(known)) return isList(value) && isSameList(known, value, depth);
  if (!isPlain(value)) return false;
  let unmatched = 0;
  for (const name in known) {
    if (!counts(known as Fields, name, depth)) continue;
    if (!isSame((known as Fields)[name], (value as Fields)[name], depth + 1)) return false;
    unmatched--;
  }
  for (const name in value) if (counts(value as Fields, name, depth)) unmatched++;
  return unmatched === 0;
}

/** A copy of an effect that has passed its checks, which later edits leave alone. An instance of a class becomes NaN. */
export function copyOf(value: unknown, depth = 0): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => copyOf(item, depth + 1));
  if (ArrayBuffer.isView(value)) return Uint8Array.prototype.slice.call(value);
  if (!isPlain(value)) return NaN;
  const copy: Fields = {};
  for (const name in value)
    if (counts(value as Fields, name, depth)) copy[name] = copyOf((value as Fields)[name], depth + 1);
  return copy;
}
