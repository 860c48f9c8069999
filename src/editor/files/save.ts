import { check, problemText } from "../document/check.js";
import { current, useDocument, type Revision } from "../document/store.js";
import { ask, dismiss, notify } from "../session.js";
import { hasConflict, lookAtDisk, useBasis, useDisk, writeDisk } from "./disk.js";
import { diskName } from "./server.js";
import { download } from "./transfer.js";

export function useFileName(): string {
  const file = useDocument(({ now }) => now.origin.file);
  return useDisk(({ isWritable }) => isWritable) ? diskName : file;
}

/** The text that was last downloaded, which leaving the page cannot lose. */
let downloaded: string | undefined;
export const isDownloaded = (): boolean => current().text === downloaded;

export function downloadCopy({ text, origin }: Revision = current(), lines: string[] = []): void {
  const name = useDisk.getState().isWritable ? diskName : origin.file;
  download(name, new Blob([(text === origin.text && origin.bytes) || text], { type: "application/json" }));
  downloaded = text;
  notify({ topic: "file", tone: "done", title: `Downloaded ${name}`, lines });
}

/**
 * Asks, if the effect has an error that its saved text has not, or there are other `risks`. A file with a script
 * behaviour always has one.
 */
async function confirm({ problem }: Revision, risks: string[] = []): Promise<boolean> {
  const error = problem && problemText(problem);
  const known = problem && check(useDocument.getState().saved).problem;
  const isBroken = error !== undefined && error !== (known && problemText(known));
  if (!isBroken && risks.length === 0) return true;
  const title = isBroken ? "Save an effect that has an error?" : `Replace ${diskName}?`;
  const lines = [...(isBroken ? [error, "A game cannot load it like this."] : []), ...risks];
  return (await ask(title, lines, { [isBroken ? "Save anyway" : "Replace"]: true })) ?? false;
}

async function saveToDisk(now: Revision, over?: string): Promise<void> {
  const [{ version }, { saved }] = [useDisk.getState().contents!, useDocument.getState()];
  const { owner = now.origin.id } = useBasis.getState();
  const isChanged = now.text !== saved;
  if (isChanged && now.problem?.offset !== undefined)
    throw new Error(`${now.problem.message} Fix it or undo it first.`);
  const risks: string[] = [];
  if (isChanged && hasConflict() && version !== over)
    risks.push(`${diskName} has changed on disk, and that change would be lost.`);
  if (isChanged && saved && owner !== now.origin.id)
    risks.push(
      `This effect was opened as ${now.origin.file}. It would take the place of the one in ${diskName}.`,
    );
  if (!(await confirm(now, risks))) return;
  await writeDisk(now, version);
  notify({ topic: "file", tone: "done", title: `Saved ${diskName}` });
}

async function saveAsDownload(now: Revision): Promise<void> {
  if (!(await confirm(now))) return;
  downloadCopy(now, diskName ? [`${diskName} is not a Sparkdrift file, and stays as it is.`] : []);
  useDocument.setState({ saved: now.text });
}

/** `over` is a version on disk that the user has agreed to lose. */
export async function save(over?: string): Promise<void> {
  dismiss("file");
  try {
    if (useDisk.getState().isWritable) await lookAtDisk();
    await (useDisk.getState().isWritable ? saveToDisk(current(), over) : saveAsDownload(current()));
  } catch (error) {
    notify({
      topic: "file",
      tone: "error",
      title: `${diskName || current().origin.file} was not saved`,
      lines: [(error as Error).message, "Your edits are still here."],
      actions: { "Download a copy": () => downloadCopy() },
    });
  }
}
