// The file that `sparkdrift edit FILE` serves.
import { create } from "zustand";
import { current, editText, useDocument, type Revision } from "../document/store.js";
import { notify } from "../session.js";
import { open } from "./open.js";
import { picturesBeside, read, type Reading } from "./read.js";
import { diskName, request } from "./server.js";

/** What the document began from, or was last saved as. */
export interface Basis {
  /** The server's tag for it. */
  version?: string;
  /** Empty where the file was missing or empty. */
  base: string;
  /** The id of the origin that the file belongs to. Any other document would replace it, not change it. */
  owner?: string;
}

/** What the disk holds. With neither a reading nor an error, the file is missing or empty. */
interface Contents {
  version: string;
  reading?: Reading;
  error?: string;
}

export const useBasis = create<Basis>(() => ({ base: "" }));
/** It is not writable while it is another tool's file. */
export const useDisk = create<{ isWritable: boolean; contents?: Contents }>(() => ({ isWritable: false }));

const isVacant = ({ reading, error }: Contents): boolean => !reading && !error;

async function readDisk(): Promise<Contents> {
  const response = await request("file");
  const version = response.headers.get("ETag")!;
  const file = new File([await response.blob()], diskName);
  if ((await file.text()).trim() === "") return { version };
  return read({ file, pictures: await picturesBeside(file) }).then(
    (reading) => ({ version, reading }),
    ({ message }: Error) => ({ version, error: message }),
  );
}

/** Whether a save would write over another program's change. */
export function hasConflict(): boolean {
  const { contents } = useDisk.getState();
  return !!contents && !isVacant(contents) && contents.version !== useBasis.getState().version;
}

function adopt(version: string, text: string, owner = current().origin.id): void {
  useBasis.setState({ version, base: text, owner });
  useDocument.setState({ saved: text });
}

export function loadTheirs(version: string, reading: Reading): void {
  const { origin, source } = reading;
  const before = useBasis.getState();
  if (before.base && before.owner === current().origin.id && !source) editText(origin.text);
  else open(reading);
  adopt(version, origin.text);
  if (before.version)
    notify({ topic: "file", tone: "done", title: `Reloaded ${diskName}, which changed on disk` });
}

/** Brings the document into line with the disk, where that loses nothing. */
export function reconcile(): void {
  const { contents } = useDisk.getState();
  if (!contents) return;
  const { version, reading, error } = contents;
  const { base, version: begun } = useBasis.getState();
  const { text, origin } = current();
  const theirs = reading?.origin.text ?? "";
  const isNew = version !== begun && !error;
  if (isNew && theirs === (reading ? text : base)) adopt(version, theirs);
  else if (isNew && reading && text === (base || origin.text)) loadTheirs(version, reading);
  else useDocument.setState({ saved: theirs });
}

/** Saves and looks take turns, or a look could mistake our own save for another program's. */
let turn: Promise<unknown> = Promise.resolve();

function inTurn(task: () => Promise<void>): Promise<void> {
  const done = turn.then(task);
  turn = done.catch(() => {});
  return done;
}

/** Milliseconds for which another program may leave the file empty or missing while it writes it. */
const WRITING_TIME = 500;

export function lookAtDisk(): Promise<void> {
  return inTurn(async () => {
    const before = useDisk.getState();
    if (before.contents) {
      // The answer to HEAD has no body, so it is the read below that names a failure.
      const head = await request("file", { method: "HEAD" }).catch(() => undefined);
      if (head?.headers.get("ETag") === before.contents.version) return;
    }
    let contents = await readDisk();
    if (isVacant(contents) && useBasis.getState().base) {
      await new Promise((resolve) => setTimeout(resolve, WRITING_TIME));
      contents = await readDisk();
    }
    const { reading, error } = contents;
    const isWritable = reading ? !reading.source : before.contents ? before.isWritable : !error;
    useDisk.setState({ contents, isWritable });
    reconcile();
  });
}

/** Fails unless the disk still holds the version `over`. */
export function writeDisk({ text, origin: { id } }: Revision, over: string): Promise<void> {
  return inTurn(async () => {
    // An unedited file keeps its bytes, whatever their encoding.
    if (text === useDisk.getState().contents?.reading?.origin.text) return adopt(over, text, id);
    const { ok, headers } = await request("file", {
      method: "PUT",
      body: text,
      headers: { "If-Match": over },
    });
    if (!ok) throw new Error(`${diskName} has just changed on disk.`);
    const version = headers.get("ETag")!;
    useDisk.setState({ contents: { version, reading: { origin: { id, file: diskName, text } } } });
    adopt(version, text, id);
  });
}
