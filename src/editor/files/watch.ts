// Watches the command that serves this page, and its file.
import { dismiss, notify } from "../session.js";
import { loadTheirs, lookAtDisk, useBasis, useDisk } from "./disk.js";
import { downloadCopy, save } from "./save.js";
import { diskName, request, useServer } from "./server.js";

/** Milliseconds. */
const POLL = 1500;

async function look(): Promise<void> {
  try {
    await (diskName ? lookAtDisk() : request("./", { method: "HEAD" }));
    dismiss("server");
  } catch (error) {
    const notice = useServer.getState().isGone
      ? {
          title: "sparkdrift edit has stopped",
          lines: [
            "Its next run offers the edits that you made while it ran. Download the effect to keep later ones.",
          ],
          actions: { Download: () => downloadCopy() },
        }
      : { title: `${diskName} cannot be read`, lines: [(error as Error).message] };
    notify({ topic: "server", tone: "error", lasts: "state", ...notice });
  }
}

/** Tells how the disk differs from what the document began from, for as long as it does. */
function report(): void {
  const { contents, isWritable } = useDisk.getState();
  if (!contents || contents.version === useBasis.getState().version) return dismiss("disk");
  const { version, reading, error } = contents;
  const tell = (state: string, line: string, actions = {}): void =>
    notify({
      topic: "disk",
      tone: "warning",
      lasts: "state",
      title: `${diskName} ${state}`,
      lines: [line],
      actions,
    });
  const overwrite = isWritable ? { Overwrite: () => save(version) } : {};
  if (error) tell("cannot be opened", error, overwrite);
  else if (reading)
    tell("has changed on disk", "Your edits are not saved. Loading theirs can be undone.", {
      "Load theirs": () => loadTheirs(version, reading),
      ...overwrite,
    });
  else
    tell(
      version === '"missing"' ? "is no longer on disk" : "is now empty on disk",
      "The effect is still here. Save it to keep it.",
    );
}

/** Settles after the first look. */
export async function watch(): Promise<void> {
  useDisk.subscribe(report);
  useBasis.subscribe(report);
  const poll = async (): Promise<void> => {
    await look();
    setTimeout(poll, POLL);
  };
  await poll();
  // The user may come from the program that changed the file.
  addEventListener("focus", look);
}
