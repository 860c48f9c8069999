import { current, useDocument } from "../document/store.js";
import { attempt, notify } from "../session.js";
import { diskName } from "./disk-name.js";
import { useDisk, writeDisk } from "./disk.js";
import { download } from "./transfer.js";

export function useFileName(): string {
  const file = useDocument(({ now }) => now.origin.file);
  return useDisk(({ isWritable }) => isWritable) ? diskName : file;
}

export function save(): Promise<void> {
  return attempt("The file cannot be saved", async () => {
    const { text, origin, problem } = current();
    if (problem?.offset !== undefined && text !== origin.text)
      throw new Error(`${problem.message} Mend it or undo it first.`);
    if (useDisk.getState().isWritable) return writeDisk();
    download(
      origin.file,
      new Blob([(text === origin.text && origin.bytes) || text], { type: "application/json" }),
    );
    useDocument.setState({ saved: text });
    notify({
      topic: "disk",
      tone: "done",
      title: `Downloaded ${origin.file}`,
      lines: diskName ? [`${diskName} is not a Sparkdrift file, and stays as it is.`] : [],
    });
  });
}
