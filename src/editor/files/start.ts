// What the editor opens with.
import * as ready from "sparkdrift/effects";
import { starterEffect } from "../document/starters.js";
import { current, useDocument } from "../document/store.js";
import { attempt, useSession } from "../session.js";
import { diskName } from "./disk-name.js";
import { readDisk, useDisk, watchDisk } from "./disk.js";
import { keepDrafts, openDraft, recentDrafts, tabDraft } from "./drafts.js";
import { isLink, textOf } from "./link.js";
import { open, openEffect, originOf } from "./open.js";

export function openLink(link: string): Promise<void> {
  return attempt("The link cannot be opened", async () => open(originOf("shared", await textOf(link))));
}

function openReady(name: string): void {
  const effect = new Map(Object.entries(ready)).get(name);
  if (!effect) throw new Error(`There is no ready effect named "${name.slice(0, 80)}".`);
  openEffect(name, effect);
}

async function followAddress(): Promise<void> {
  const { hash, search, pathname } = location;
  const name = new URLSearchParams(search).get("effect");
  // Without this, a reload would open it afresh over the user's edits.
  history.replaceState(null, "", pathname);
  if (isLink(hash)) await openLink(hash);
  else if (name) await attempt("The link cannot be opened", () => openReady(name));
}

async function openDisk(): Promise<void> {
  const { origin, warnings } = await readDisk();
  const draft = await tabDraft().catch(() => undefined);
  if (!draft || draft.text === draft.saved || draft.text === origin.text) return open(origin, warnings);
  openDraft(draft);
  // If the file has changed since, the watch now sees it as a conflict.
  useDisk.setState({ version: draft.version });
}

export async function start(): Promise<void> {
  const isOpen = (): boolean => current().origin.id !== "";
  if (diskName) await attempt(`${diskName} cannot be opened`, openDisk);
  await followAddress();
  if (!isOpen() && !diskName) {
    const draft = await tabDraft()
      .then(async (own) => own ?? (await recentDrafts())[0])
      .catch(() => undefined);
    if (draft) openDraft(draft);
  }
  if (!isOpen()) openEffect("untitled", starterEffect(3));
  const isFirstVisit =
    current().origin.file === "untitled.json" && current().text === useDocument.getState().saved;
  if (isFirstVisit && !diskName && useSession.getState().notices.length === 0)
    useSession.setState({ dialog: "open" });
  keepDrafts();
  if (useDisk.getState().isWritable) watchDisk();
  addEventListener("hashchange", followAddress);
}
