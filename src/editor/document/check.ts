// The library's own verdict on a text.
import { createWorld, EffectError, type Effect } from "sparkdrift";
import { JsonError, parseJson } from "../../import/text.js";
import { isObject, type JsonObject } from "./json.js";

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

export const problemText = ({ path, message }: Problem): string => (path ? `${path}: ${message}` : message);

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // This one is slower, but takes comments and trailing commas, and tells where a fault is.
    return parseJson(text);
  }
}

export function check(text: string): Verdict {
  let json: unknown;
  try {
    json = parse(text);
  } catch (error) {
    const offset = error instanceof JsonError ? error.offset : 0;
    return { problem: { path: "", message: (error as Error).message, offset } };
  }
  if (!isObject(json))
    return { problem: { path: "", message: "Expected an effect, which is a JSON object.", offset: 0 } };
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
