// From a file's bytes to its text, and from text to JSON.
import { ImportError, messageOf } from "./error.js";
import { checkLimit } from "./limits.js";

export function startsWith(bytes: Uint8Array, signature: string, at = 0): boolean {
  return [...signature].every((character, index) => bytes[at + index] === character.charCodeAt(0));
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** JSON and XML begin with an ASCII character, so UTF-16 shows even without a byte-order mark. */
export function decodeText(bytes: Uint8Array): string {
  if (startsWith(bytes, "\xff\xfe") || (bytes[0] && bytes[1] === 0))
    return new TextDecoder("utf-16le").decode(bytes);
  if (startsWith(bytes, "\xfe\xff") || (bytes[0] === 0 && bytes[1]))
    return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/** Checks the nesting, and tells whether the text ends with something still open. */
function endsOpen(text: string): boolean {
  let depth = 0;
  let isInString = false;
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') isInString = !isInString;
    else if (isInString) at += character === "\\" ? 1 : 0;
    else if (character === "}" || character === "]") depth--;
    else if (character === "{" || character === "[") checkLimit("depth", ++depth, "The file's nesting");
  }
  return depth > 0;
}

export function parseJson(text: string): unknown {
  const isOpen = endsOpen(text);
  try {
    return JSON.parse(text);
  } catch (cause) {
    const message = messageOf(cause).replace(/\s+/g, " ");
    const position = /position (\d+)$/.exec(message);
    const line = position ? ` (line ${text.slice(0, Number(position[1])).split("\n").length})` : "";
    const hint = isOpen ? " A bracket is never closed: the file may be cut short." : "";
    throw new ImportError(`The file is not valid JSON: ${message}${line}.${hint}`, { cause });
  }
}
