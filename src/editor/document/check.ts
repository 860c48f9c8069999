// The library's own verdict on a text.
import { parse, printParseErrorCode, type ParseError } from "jsonc-parser";
import { createWorld, EffectError, type Effect } from "sparkdrift";
import { isObject, type JsonObject } from "./json.js";
import { withoutMark } from "./rewrite.js";

export interface Problem {
  /** Such as `layers[0].emit.rate`. */
  path: string;
  /** Without the path. */
  message: string;
  /** In an expression, from 1. */
  column?: number;
  /** Where in the text it stops being a JSON object, if it does. */
  offset?: number;
}

export interface Verdict {
  /** Absent when the text is not a JSON object. */
  json?: JsonObject;
  problem?: Problem;
}

/** For trying effects out of sight. */
export const scratchWorld = await createWorld({ maxParticles: 200_000 });

function syntaxProblem(text: string): Problem {
  const errors: ParseError[] = [];
  parse(text, errors, { disallowComments: true });
  if (errors.length === 0)
    return { path: "", message: "Expected an effect, which is a JSON object.", offset: 0 };
  const [{ error, offset }] = errors;
  const what = printParseErrorCode(error)
    .replace(/\B[A-Z]/g, " $&")
    .toLowerCase();
  return {
    path: "",
    message: `Not valid JSON: ${what} on line ${text.slice(0, offset).split("\n").length}.`,
    offset,
  };
}

export function check(text: string): Verdict {
  const plain = withoutMark(text);
  let json: unknown;
  try {
    json = JSON.parse(plain);
  } catch {
    // JSON.parse tells no offset in every browser, so the other parser is asked.
  }
  if (!isObject(json)) return { problem: syntaxProblem(plain) };
  try {
    scratchWorld.unload(scratchWorld.load(json as Effect));
    return { json };
  } catch (error) {
    const { path = "", column } = error instanceof EffectError ? error : {};
    return {
      json,
      problem: { path, column, message: (error as Error).message.slice(path ? path.length + 2 : 0) },
    };
  }
}
