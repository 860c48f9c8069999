// The library's own verdict on a text.
import { createWorld, EffectError, type Effect } from "sparkdrift";
import { JsonError, parseJson } from "../../import/text.js";
import { getAt, isObject, listOf, objectOf, setAt, sharing, type Json, type JsonObject } from "./json.js";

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

/** The `indices` with which each `positions` of a behaviour's mesh has loaded. */
const soundMeshes = new WeakMap<Json[], Json | undefined>();
const TRIANGLE = { positions: [0, 0, 0, 1, 0, 0, 0, 1, 0], indices: undefined };

/** Throws the effect's error. A large collider takes most of a load's time, so a triangle stands in for a known one. */
function load(json: JsonObject): void {
  const meshes = [[], ...listOf(json.layers).map((_, index) => ["layers", index])]
    .flatMap((layer) =>
      listOf(getAt(json, [...layer, "behaviors"])).map((_, at) => [...layer, "behaviors", at, "shape"]),
    )
    .map((path) => ({ path, shape: objectOf(getAt(json, path)) }))
    .filter(({ shape }) => shape.type === "mesh");
  let light = json;
  for (const { path, shape } of meshes) {
    const positions = listOf(shape.positions);
    if (soundMeshes.has(positions) && soundMeshes.get(positions) === shape.indices)
      light = setAt(light, path, { ...shape, ...TRIANGLE });
  }
  scratchWorld.unload(scratchWorld.load(light as Effect));
  for (const { shape } of meshes) soundMeshes.set(listOf(shape.positions), shape.indices);
}

/**
 * What is unchanged since `before` keeps its identity. Steps of undo then hold one copy of a mesh between them, and
 * what is worked out from it still holds.
 */
export function check(text: string, before?: JsonObject): Verdict {
  let json: unknown;
  try {
    json = sharing(before, parse(text) as Json);
  } catch (error) {
    const offset = error instanceof JsonError ? error.offset : 0;
    return { problem: { path: "", message: (error as Error).message, offset } };
  }
  if (!isObject(json))
    return { problem: { path: "", message: "Expected an effect, which is a JSON object.", offset: 0 } };
  try {
    load(json);
    return { json };
  } catch (error) {
    const { path = "", column } = error instanceof EffectError ? error : {};
    return {
      json,
      problem: { path, column, message: (error as Error).message.slice(path ? path.length + 2 : 0) },
    };
  }
}
