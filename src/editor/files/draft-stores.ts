// Where drafts are kept. A browser keeps them by port, so the command keeps unsaved work for its later runs too.
import { createStore, delMany, entries, get, set, update } from "idb-keyval";
import type { PackedStep } from "../document/history.js";
import type { JsonObject } from "../document/json.js";
import type { Step } from "../document/store.js";
import type { Basis } from "./disk.js";
import { request, serverScope } from "./server.js";

/** Browsers hold these from earlier releases, so a new key must be optional, or come with a migration. */
export interface Draft extends Step, Partial<Basis> {
  /** The last effect that loaded, if the text does not. */
  good?: JsonObject;
  saved: string;
  /** Milliseconds since 1970. */
  time: number;
  /** The steps of undo and of redo, the nearest first. */
  past?: PackedStep[];
  future?: PackedStep[];
  /** The `serverScope` of the page that wrote it. */
  scope?: string;
  /** It was discarded, or goes on in a later draft. Only a reload of its own tab still opens it. */
  isSettled?: boolean;
}

export type Entry = [key: string, draft: Draft];

export const MOST_DRAFTS = 24;
const browser = createStore("sparkdrift-editor", "drafts");

/** Whether it holds work that the file does not. A starter or another effect that was only opened holds none. */
export function isUnsaved({ text, saved, base, origin, owner }: Omit<Draft, "time">): boolean {
  return text !== saved && (text !== origin.text || (!!base && owner === origin.id));
}

export const readInBrowser = (key: string): Promise<Draft | undefined> => get(key, browser);
export const keepInBrowser = ([key, draft]: Entry): Promise<void> => set(key, draft, browser);

const pathOf = (key: string): string => `drafts/${encodeURIComponent(key)}`;
const dropOnServer = (key: string): Promise<unknown> => request(pathOf(key), { method: "DELETE" });

export function keepOnServer(entry: Entry): Promise<unknown> {
  const [key, draft] = entry;
  if (!isUnsaved(draft)) return dropOnServer(key);
  const body = JSON.stringify(entry, (_, value) => (value instanceof Uint8Array ? [...value] : value));
  return request(pathOf(key), { method: "PUT", body: new Blob([body]) });
}

async function listOnServer(): Promise<Entry[]> {
  if (!serverScope) return [];
  const all = (await (await request("drafts")).json()) as Entry[];
  // JSON has neither bytes nor undefined.
  for (const [, draft] of all)
    for (const step of [draft, ...(draft.past ?? []), ...(draft.future ?? [])]) {
      step.visibility = step.visibility.map((each) => each ?? undefined);
      if (step.origin?.bytes) step.origin.bytes = Uint8Array.from(step.origin.bytes);
    }
  return all;
}

export async function settle([key, { time }]: Entry): Promise<void> {
  const mark = (draft?: Draft): Draft => (draft!.time > time ? draft! : { ...draft!, isSettled: true });
  await Promise.allSettled([
    serverScope && dropOnServer(key),
    readInBrowser(key).then((draft) => draft && update(key, mark, browser)),
  ]);
}

const newestFirst = (list: Entry[]): Entry[] => list.toSorted(([, a], [, b]) => b.time - a.time);

const isCopy = (a: Draft, b: Draft): boolean => a.text === b.text && a.scope === b.scope;

/** The newest first, without copies. */
function withEdits(list: Entry[]): Entry[] {
  return newestFirst(list)
    .filter(([key], at, sorted) => sorted.findIndex(([other]) => other === key) === at)
    .filter(([, draft]) => !draft.isSettled && (draft.text !== draft.origin.text || isUnsaved(draft)))
    .filter(([, draft], at, edited) => edited.findIndex(([, other]) => isCopy(draft, other)) === at);
}

function staleKeys(list: Entry[]): string[] {
  const kept = [withEdits(list), newestFirst(list)].flatMap((each) => each.slice(0, MOST_DRAFTS));
  return list.filter((entry) => !kept.includes(entry)).map(([key]) => key);
}

/** Those with edits. Each store drops its own oldest, so that other files' drafts never push out this one's. */
export async function recentDrafts(): Promise<Entry[]> {
  const [here, there] = await Promise.all(
    [entries<string, Draft>(browser), listOnServer()].map((list) => list.catch((): Entry[] => [])),
  );
  await Promise.allSettled([delMany(staleKeys(here), browser), ...staleKeys(there).map(dropOnServer)]);
  return withEdits([...here, ...there]);
}
