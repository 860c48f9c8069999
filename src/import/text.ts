// From a file's bytes to its text, and from text to JSON.
import { legacyHookDecode } from "@exodus/bytes/encoding-browser.js";
import { getNodeValue, parseTree, printParseErrorCode, visit } from "jsonc-parser";
import { ImportError } from "./error.js";
import { checkLimit } from "./limits.js";

const LENIENT = { allowTrailingComma: true };

export class JsonError extends ImportError {
  /** Where in the text it stops being JSON. */
  readonly offset: number;

  constructor(message: string, offset: number) {
    super(message);
    this.offset = offset;
  }
}

/** UTF-8, or what a byte-order mark says. The mark is left out. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes);
}

/** What a merge that failed leaves in a file is neither JSON nor XML, and their errors would not name it. */
export function refuseMergeMarkers(text: string): void {
  const offset = text.search(/^(<{7}|={7}|>{7})(?= |\r?$)/m);
  if (offset < 0) return;
  const line = text.slice(0, offset).split("\n").length;
  throw new JsonError(
    `The file has a merge conflict's marker on line ${line}. Keep one side, and remove the markers.`,
    offset,
  );
}

/** JSON as code editors let people type it: with comments and trailing commas. Throws an `ImportError`. */
export function parseJson(text: string): unknown {
  // A byte-order mark becomes a space, so that offsets hold.
  const plain = text.replace(/^\uFEFF+/, (marks) => " ".repeat(marks.length));
  let depth = 0;
  const open = (): void => checkLimit("depth", ++depth, "The file's nesting");
  const close = (): void => void depth--;
  visit(
    plain,
    {
      onObjectBegin: open,
      onArrayBegin: open,
      onObjectEnd: close,
      onArrayEnd: close,
      onError(code, offset, length, line) {
        refuseMergeMarkers(plain);
        const problem = printParseErrorCode(code).replace(/\B[A-Z]/g, " $&");
        const hint =
          plain.slice(offset + length).trim() || /[}\]]/.test(plain[offset]) ? "" : " It may be cut short.";
        throw new JsonError(
          `The file is not valid JSON: ${problem.toLowerCase()} on line ${line + 1}.${hint}`,
          offset,
        );
      },
    },
    LENIENT,
  );
  // The library's `parse` takes a key "__proto__" for the prototype. The clone gives the objects an ordinary one.
  return structuredClone(getNodeValue(parseTree(plain, [], LENIENT)!));
}
