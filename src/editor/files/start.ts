// What the editor opens with.
import * as ready from "sparkdrift/effects";
import { starterEffect } from "../document/starters.js";
import { current, useDocument } from "../document/store.js";
import { attempt, useSession } from "../session.js";
import { recentDrafts } from "./draft-stores.js";
import { keepDrafts, offerDraft, openDraft, tabDraft } from "./drafts.js";
import { isLink, textOf } from "./link.js";
import { open, openEffect } from "./open.js";
import { originOf } from "./read.js";
import { diskName, serverScope } from "./server.js";
import { stemOf } from "./transfer.js";
import { watch } from "./watch.js";

export function openLink(link: string): Promise<void> {
  return attempt("The link cannot be opened", async () =>
    open({ origin: originOf("shared", await textOf(link)) }),
  );
}

function openReady(name: string): void {
  const effect = new Map(Object.entries(ready)).get(name);
  if (!effect) throw new Error(`There is no ready effect named "${name.slice(0, 80)}".`);
  openEffect(name, effect);
}

/** Whether the address names an effect. */
const hasAddress = (): boolean => isLink(location.hash) || new URLSearchParams(location.search).has("effect");

async function followAddress(): Promise<void> {
  const { hash, search, pathname } = location;
  const name = new URLSearchParams(search).get("effect");
  // Without this, a reload would open it afresh over the user's edits.
  history.replaceState(null, "", pathname);
  if (isLink(hash)) await openLink(hash);
  else if (name) await attempt("The link cannot be opened", () => openReady(name));
}

export async function start(): Promise<void> {
  keepDrafts();
  const own = await tabDraft().catch(() => undefined);
  const draft = own ?? (diskName || hasAddress() ? undefined : (await recentDrafts())[0]);
  if (draft) openDraft(draft);
  if (serverScope) await watch();
  await followAddress();
  if (!current().origin.id) {
    const { notices } = useSession.getState();
    openEffect(stemOf(diskName) || "untitled", starterEffect(3));
    // They tell why nothing else is open.
    useSession.setState({ notices });
  }
  if (diskName) await offerDraft();
  const isFirstVisit =
    current().origin.file === "untitled.json" && current().text === useDocument.getState().saved;
  if (isFirstVisit && !diskName && useSession.getState().notices.length === 0)
    useSession.setState({ dialog: "open" });
  addEventListener("hashchange", followAddress);
}
