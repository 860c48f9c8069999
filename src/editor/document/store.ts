// The document. Its text is the truth, so that a file keeps its layout and a broken edit is kept like any other.
import { create } from "zustand";
import { check, type Problem } from "./check.js";
import { isSame, setAt, sharing, type Json, type JsonObject, type Path } from "./json.js";
import { rewrite } from "./rewrite.js";

/** Where a document came from. */
export interface Origin {
  id: string;
  /** The name to save it under. */
  file: string;
  text: string;
  /** Of our own file as it was opened, whatever its encoding. */
  bytes?: Uint8Array<ArrayBuffer>;
}

export type Visibility = "hidden" | "solo" | undefined;

export interface Revision {
  origin: Origin;
  text: string;
  /** The last text that parsed. */
  json: JsonObject;
  /** The last effect that loaded, which is the one that plays. */
  good: JsonObject;
  problem?: Problem;
  /** By layer. It is the editor's alone, and never reaches the file. */
  visibility: Visibility[];
}

interface DocumentState {
  now: Revision;
  past: Revision[];
  future: Revision[];
  /** The text as it was last opened or saved. */
  saved: string;
}

const MOST_STEPS = 500;
/** Typing in one place is one step until it pauses for this many milliseconds. */
const TYPING_PAUSE = 1000;

const NOTHING: Revision = {
  origin: { id: "", file: "", text: "" },
  text: "",
  json: {},
  good: {},
  visibility: [],
};

export const useDocument = create<DocumentState>(() => ({ now: NOTHING, past: [], future: [], saved: "" }));
export const current = (): Revision => useDocument.getState().now;

let gesture: object | undefined;
let last: { group: unknown; time: number } | undefined;

/** Every edit from now to `endGesture` is one step. */
export function beginGesture(): void {
  gesture = {};
}

export function endGesture(): void {
  gesture = undefined;
}

function commit(now: Revision, typingIn?: string): void {
  const { now: before, past } = useDocument.getState();
  const [group, time] = [gesture ?? typingIn, Date.now()];
  const continues = group && group === last?.group && (gesture || time - last.time < TYPING_PAUSE);
  last = { group, time };
  const steps = continues || before === NOTHING ? past : [...past, before].slice(-MOST_STEPS);
  useDocument.setState({ now, past: steps, future: [] });
}

function revise(before: Revision, text: string): Revision {
  const { json: parsed = before.json, problem } = check(text);
  // Steps of undo then hold one copy of a mesh between them, and what is worked out from it still holds.
  const json = sharing(before.json, parsed);
  return { ...before, text, json, problem, good: problem ? before.good : json };
}

export function editText(text: string, typingIn?: string): void {
  if (text !== current().text) commit(revise(current(), text), typingIn);
}

/** Does nothing while the text is not JSON, since that would throw away what was typed. */
export function editJson(json: JsonObject, visibility = current().visibility, typingIn?: string): void {
  const before = current();
  if (before.problem?.offset !== undefined) return;
  const text = rewrite(before.text, before.json, json);
  if (text === before.text && isSame(visibility, before.visibility)) return;
  commit({ ...revise(before, text), visibility }, typingIn);
}

export function editAt(path: Path, value: Json | undefined, typingIn?: string): void {
  editJson(setAt(current().json, path, value), undefined, typingIn);
}

/** Opening is a step too, so it can be undone. `kept` is the rest of a document that was under edit. */
export function openDocument(origin: Origin, kept?: Pick<Revision, "text" | "good" | "visibility">): void {
  const start = { ...NOTHING, ...kept, json: kept?.good ?? {}, origin };
  commit(revise(start, kept?.text ?? origin.text));
}

export function undo(): void {
  const { now, past, future } = useDocument.getState();
  last = undefined;
  if (past.length)
    useDocument.setState({ now: past.at(-1)!, past: past.slice(0, -1), future: [now, ...future] });
}

export function redo(): void {
  const { now, past, future } = useDocument.getState();
  last = undefined;
  if (future.length) useDocument.setState({ now: future[0], past: [...past, now], future: future.slice(1) });
}
