// Keeps work in the browser, so that it outlives a reload, a closed tab, and the opening of something else.
import { createStore, delMany, entries, get, set } from "idb-keyval";
import { shallow } from "zustand/shallow";
import { openDocument, useDocument, type Revision } from "../document/store.js";
import { attempt } from "../session.js";
import { diskName } from "./disk-name.js";
import { useDisk } from "./disk.js";

/** Browsers hold these from earlier releases, so a new key must be optional, or come with a migration. */
export interface Draft extends Pick<Revision, "origin" | "text" | "good" | "visibility"> {
  saved: string;
  /** Of the file on disk that it began from. */
  version?: string;
  /** Milliseconds since 1970. */
  time: number;
}

const MOST_DRAFTS = 24;
const TAB_KEY = `sparkdrift-draft ${location.pathname}`;
const drafts = createStore("sparkdrift-editor", "drafts");

/** Each tab writes its own drafts, so that two on one document do not write over each other. */
const writer = String(Math.random());

/** Those with edits, the newest first. */
export async function recentDrafts(): Promise<Draft[]> {
  const all = (await entries<string, Draft>(drafts)).sort(([, a], [, b]) => b.time - a.time);
  const edited = all.filter(
    ([, { text, origin }], at) =>
      text !== origin.text && all.findIndex(([, other]) => other.text === text) === at,
  );
  const kept = new Set([...edited.slice(0, MOST_DRAFTS), ...all.slice(0, MOST_DRAFTS)]);
  await delMany(
    all.filter((entry) => !kept.has(entry)).map(([key]) => key),
    drafts,
  );
  return edited.slice(0, MOST_DRAFTS).map(([, draft]) => draft);
}

/** What this tab showed before a reload. */
export async function tabDraft(): Promise<Draft | undefined> {
  const key = sessionStorage.getItem(TAB_KEY);
  return key ? get<Draft>(key, drafts) : undefined;
}

export function openDraft(draft: Draft): void {
  const { origin, text, good, visibility, saved } = draft;
  openDocument(origin, { text, good, visibility });
  if (!diskName) useDocument.setState({ saved });
}

export function keepDrafts(): void {
  let kept: unknown[] = [];
  let writing = 0;
  async function keep(): Promise<void> {
    const { now, saved } = useDocument.getState();
    const { version } = useDisk.getState();
    if (shallow(kept, [now, saved, version])) return;
    kept = [now, saved, version];
    const { origin, text, good, visibility } = now;
    const key = `${writer} ${origin.id}`;
    writing++;
    await attempt("Work cannot be kept in this browser, so save it before you leave", async () => {
      await set(
        key,
        { origin, text, good, visibility, saved, version, time: Date.now() } satisfies Draft,
        drafts,
      );
      sessionStorage.setItem(TAB_KEY, key);
    });
    writing--;
  }
  useDocument.subscribe(keep);
  useDisk.subscribe(keep);
  void keep();
  addEventListener("beforeunload", (event) => writing > 0 && event.preventDefault());
}
