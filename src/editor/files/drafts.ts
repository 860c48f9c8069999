// Keeps work with its undo, so that it outlives a reload, a closed tab, the command, and the opening of something else.
import { shallow } from "zustand/shallow";
import { pack, unpack } from "../document/history.js";
import { current, resumeDocument, useDocument } from "../document/store.js";
import { dismiss, notify } from "../session.js";
import { reconcile, useBasis, useDisk } from "./disk.js";
import {
  isUnsaved,
  keepInBrowser,
  keepOnServer,
  readInBrowser,
  recentDrafts,
  settle,
  type Draft,
  type Entry,
} from "./draft-stores.js";
import { downloadCopy, isDownloaded } from "./save.js";
import { diskName, serverScope, useServer } from "./server.js";
import { stemOf } from "./transfer.js";

const TAB_KEY = `sparkdrift-draft ${location.pathname}`;
/** Milliseconds between two writes to the user's disk, of which a drag would make sixty a second. */
const serverPause = ({ text }: Draft): number => Math.min(2000, 200 + text.length / 1000);

export const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** Each tab writes its own drafts, so that two on one document do not write over each other. */
const writer = String(Math.random());

/** What this tab showed before a reload. */
export async function tabDraft(): Promise<Entry | undefined> {
  const key = sessionStorage.getItem(TAB_KEY);
  const draft = key && (await readInBrowser(key));
  return draft ? [key, draft] : undefined;
}

/** A draft without a scope is told by the file's name or its contents. */
function isOfThisFile({ scope, version, origin, saved }: Draft): boolean {
  if (!diskName || scope) return !!diskName && scope === serverScope;
  const isSame = saved !== "" && version === useDisk.getState().contents?.version;
  return version !== undefined && (isSame || stemOf(origin.file) === stemOf(diskName));
}

/** Drafts that this tab has taken up. They are settled once its own copy is safe. */
const resumed: Entry[] = [];

export function openDraft(entry: Entry): void {
  const [, draft] = entry;
  const { origin, text, good, visibility, saved, version, base = saved, owner = origin.id } = draft;
  resumeDocument(
    { origin, text, visibility },
    unpack(draft, draft.past).reverse(),
    unpack(draft, draft.future),
    good,
  );
  // Another file's draft is only copied, so that the next run on that file still offers it.
  if (!entry[0].startsWith(writer) && (draft.scope ?? serverScope) === serverScope) resumed.push(entry);
  if (diskName && !isOfThisFile(draft)) return;
  useDocument.setState({ saved });
  if (!diskName) return;
  dismiss("draft");
  useBasis.setState({ version, base, owner });
  reconcile();
}

/** Tells of work on the file that an earlier tab left unsaved. */
export async function offerDraft(): Promise<void> {
  const entry = (await recentDrafts()).find(
    ([, draft]) => isOfThisFile(draft) && isUnsaved(draft) && draft.text !== current().text,
  );
  if (!entry) return;
  notify({
    topic: "draft",
    tone: "warning",
    lasts: "state",
    title: `${diskName} has unsaved edits from ${WHEN.format(entry[1].time)}`,
    actions: { Restore: () => openDraft(entry), Discard: () => settle(entry).then(() => dismiss("draft")) },
  });
}

/** Writes the latest draft of each document to one store, one write at a time. */
class DraftQueue {
  readonly #waiting = new Map<string, () => Draft>();
  readonly #write: (entry: Entry) => Promise<unknown>;
  readonly #failure: string;
  readonly #pause: ((draft: Draft) => number) | undefined;
  #isRunning = false;
  /** The keys whose latest draft the store does not hold. */
  readonly #behind = new Set<string>();

  constructor(write: (entry: Entry) => Promise<unknown>, failure: string, pause?: (draft: Draft) => number) {
    this.#write = write;
    this.#failure = failure;
    this.#pause = pause;
  }

  get isCurrent(): boolean {
    return this.#behind.size === 0;
  }

  async add(key: string, draft: () => Draft): Promise<void> {
    this.#waiting.delete(key);
    this.#waiting.set(key, draft);
    this.#behind.add(key);
    if (this.#isRunning) return;
    this.#isRunning = true;
    // The changes that one action makes go into one write.
    await Promise.resolve();
    for (const [each, make] of this.#waiting) {
      this.#waiting.delete(each);
      const made = make();
      await this.#keep(each, made);
      const pause = this.#pause?.(made);
      if (pause) await new Promise((resolve) => setTimeout(resolve, pause));
    }
    this.#isRunning = false;
  }

  async #keep(key: string, draft: Draft): Promise<void> {
    const title = this.#failure;
    try {
      await this.#write([key, draft]);
      if (!this.#waiting.has(key)) this.#behind.delete(key);
      dismiss(title);
      if (queues.every(({ isCurrent }) => isCurrent)) resumed.splice(0).forEach(settle);
    } catch (error) {
      if (useServer.getState().isGone) return;
      const lines = [(error as Error).message, "Save or download the effect before you leave."];
      const actions = { Download: () => downloadCopy() };
      notify({ topic: title, tone: "warning", lasts: "state", title, lines, actions });
    }
  }
}

const queues = [
  new DraftQueue(async (entry) => {
    await keepInBrowser(entry);
    sessionStorage.setItem(TAB_KEY, entry[0]);
  }, "This browser cannot keep a draft"),
  ...(serverScope ? [new DraftQueue(keepOnServer, "The command cannot keep a draft", serverPause)] : []),
];

export function keepDrafts(): void {
  let kept: unknown[] = [];
  function keep(): void {
    const [{ now, past, future, saved }, basis] = [useDocument.getState(), useBasis.getState()];
    const { origin, text, visibility } = now;
    const good = now.problem && now.good;
    if (!origin.id || shallow(kept, [now, saved, basis])) return;
    kept = [now, saved, basis];
    const draft = { origin, text, good, visibility, saved, ...basis, scope: serverScope, time: Date.now() };
    const make = (): Draft => ({ ...draft, past: pack(now, past.toReversed()), future: pack(now, future) });
    for (const queue of queues) void queue.add(`${writer} ${origin.id}`, make);
  }
  useDocument.subscribe(keep);
  useBasis.subscribe(keep);
  addEventListener("beforeunload", (event) => {
    const isKept = !useServer.getState().isGone && queues.every(({ isCurrent }) => isCurrent);
    const state = { ...current(), ...useBasis.getState(), saved: useDocument.getState().saved };
    if (!isKept && isUnsaved(state) && !isDownloaded()) event.preventDefault();
  });
}
