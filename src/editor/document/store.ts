// The document. Its text is the truth, so that a file keeps its layout and a broken edit is kept like any other.
import { create } from "zustand";
import { check, type Problem } from "./check.js";
import { lostComments } from "./comments.js";
import { isSame, setAt, type Json, type JsonObject, type Path } from "./json.js";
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

/** The least from which a revision can be worked out again. */
export interface Step {
  origin: Origin;
  text: string;
  /** By layer. It is the editor's alone, and never reaches the file. */
  visibility: Visibility[];
}

export interface Revision extends Step {
  /** The last text that parsed. */
  json: JsonObject;
  /** The last effect that loaded, which is the one that plays. */
  good: JsonObject;
  problem?: Problem;
  /** The comments that went with what an edit of its values removed. */
  lostComments?: string[];
}

interface DocumentState {
  now: Revision;
  past: Step[];
  future: Step[];
  /** The text that the file on disk holds; without one, the text as it was last opened or downloaded. */
  saved: string;
}

const MOST_STEPS = 500;
/** Each step holds a whole text, so a file with a large mesh or picture has fewer. */
const MOST_HELD_CHARACTERS = 2 ** 27;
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
  const most = Math.min(MOST_STEPS, Math.ceil(MOST_HELD_CHARACTERS / before.text.length));
  const steps = continues || before === NOTHING ? past : [...past, before].slice(-most);
  useDocument.setState({ now, past: steps, future: [] });
}

function revise(before: Revision, text: string): Revision {
  const { json = before.json, problem } = check(text, before.json);
  return { ...before, text, json, problem, lostComments: undefined, good: problem ? before.good : json };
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
  commit({ ...revise(before, text), visibility, lostComments: lostComments(before.text, text) }, typingIn);
}

/** For an edit that comes from a file, where doing nothing would pass unnoticed. */
export function requireJson(): void {
  if (current().problem?.offset !== undefined)
    throw new Error("The effect is not valid JSON. Fix it or undo it first.");
}

export function editAt(path: Path, value: Json | undefined, typingIn?: string): void {
  editJson(setAt(current().json, path, value), undefined, typingIn);
}

/** Opening is a step too, so it can be undone. */
export function openDocument(origin: Origin): void {
  commit(revise({ ...NOTHING, origin }, origin.text));
}

/** Opens a document that was under edit, with its steps after those that are here already. `good` plays if it has an error. */
export function resumeDocument(kept: Step, steps: Step[], future: Step[], good: JsonObject = {}): void {
  const { now: before, past } = useDocument.getState();
  const earlier = before === NOTHING || before.text === (steps[0] ?? kept).text ? past : [...past, before];
  last = undefined;
  const now = revise({ ...kept, json: good, good }, kept.text);
  useDocument.setState({ now, past: [...earlier, ...steps].slice(-MOST_STEPS), future });
}

/** The last of the steps. One from a draft is checked only now, and if it is broken, so is the one before. */
function revisionOf(steps: Step[]): Revision {
  const [before, step] = [steps.at(-2), steps.at(-1)!];
  if ("json" in step) return step as Revision;
  const now = revise({ ...NOTHING, ...step }, step.text);
  if (!now.problem || before?.origin !== step.origin) return now;
  return revise({ ...revisionOf(steps.slice(0, -1)), ...step }, step.text);
}

export function undo(): void {
  const { now, past, future } = useDocument.getState();
  last = undefined;
  if (past.length)
    useDocument.setState({ now: revisionOf(past), past: past.slice(0, -1), future: [now, ...future] });
}

export function redo(): void {
  const { now, past, future } = useDocument.getState();
  last = undefined;
  if (future.length)
    useDocument.setState({
      now: revisionOf([now, future[0]]),
      past: [...past, now],
      future: future.slice(1),
    });
}
