// The file that `sparkdrift edit FILE` serves.
import { create } from "zustand";
import { print } from "../document/rewrite.js";
import { starterEffect } from "../document/starters.js";
import { current, editText, useDocument } from "../document/store.js";
import { attempt, dismiss, notify } from "../session.js";
import { diskName } from "./disk-name.js";
import { originOf, read, type Reading } from "./open.js";
import { stemOf } from "./transfer.js";

const POLL = 1500;

export interface Disk {
  /** The version on disk that the document began from. */
  version?: string;
  /** False for another tool's file, which is never written over. */
  isWritable: boolean;
}

export const useDisk = create<Disk>(() => ({ isWritable: false }));

async function request(init?: RequestInit): Promise<Response> {
  const response = await fetch("file", init).catch(() => {
    throw new Error(
      "`sparkdrift edit` does not answer. Is it still running? Your work is kept in this browser.",
    );
  });
  if (!response.ok && response.status !== 412) throw new Error(await response.text());
  return response;
}

/** Reads the file, and takes it as what the document began from. */
export async function readDisk(): Promise<Reading> {
  const response = await request();
  const contents = await response.blob();
  const fresh = {
    origin: originOf(stemOf(diskName), print(starterEffect(3))),
    isForeign: false,
    warnings: [],
  };
  const reading = contents.size ? await read(new File([contents], diskName)) : fresh;
  useDisk.setState({ version: response.headers.get("ETag")!, isWritable: !reading.isForeign });
  useDocument.setState({ saved: contents.size ? reading.origin.text : "" });
  return reading;
}

async function takeTheirs(): Promise<void> {
  editText((await readDisk()).origin.text);
  notify({ topic: "disk", tone: "done", title: `Reloaded ${diskName}, which changed on disk` });
}

async function versionOnDisk(): Promise<string> {
  return (await request({ method: "HEAD" })).headers.get("ETag")!;
}

/** The version that the user has been told of. */
let reported: string | undefined;

function reportConflict(version: string): void {
  reported = version;
  const actions = {
    "Load theirs": () => attempt("The file cannot be read", takeTheirs),
    Overwrite: () => attempt("The file cannot be saved", () => writeDisk(version)),
  };
  notify({
    topic: "disk",
    tone: "warning",
    title: `${diskName} has changed on disk`,
    lines: ["Your edits are not saved. Loading theirs can be undone."],
    actions,
  });
}

/** Saves and polls take turns, or a poll could mistake our own save for another program's. */
let turn: Promise<unknown> = Promise.resolve();

function inTurn(task: () => Promise<void>): Promise<void> {
  const done = turn.then(task);
  turn = done.catch(() => {});
  return done;
}

export function writeDisk(over?: string): Promise<void> {
  return inTurn(async () => {
    const { text } = current();
    const { version } = useDisk.getState();
    const isUntouched = text === useDocument.getState().saved && (await versionOnDisk()) === version;
    if (!isUntouched) {
      const response = await request({
        method: "PUT",
        body: text,
        headers: { "If-Match": over ?? version! },
      });
      if (!response.ok) return reportConflict(await versionOnDisk());
      useDisk.setState({ version: response.headers.get("ETag")! });
      useDocument.setState({ saved: text });
    }
    dismiss("The file cannot be saved");
    notify({ topic: "disk", tone: "done", title: `Saved ${diskName}` });
  });
}

export function watchDisk(): void {
  const look = async (): Promise<void> => {
    const version = await versionOnDisk();
    if (version === useDisk.getState().version || version === reported) return;
    if (current().text === useDocument.getState().saved && version !== '"missing"') await takeTheirs();
    else reportConflict(version);
  };
  // A server that has stopped is reported by the next save.
  const poll = (): unknown =>
    inTurn(look)
      .catch(() => {})
      .then(() => setTimeout(poll, POLL));
  poll();
}
