import { randomUUID } from "node:crypto";
import { open, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";

const PROBLEMS: Record<string, string> = {
  ENOSPC: "the disk is full",
  EDQUOT: "your disk quota is used up",
  EROFS: "the disk is read-only",
  EACCES: "no permission to write in its folder",
  ENOENT: "its folder is gone",
};

interface ReplaceOptions {
  /** The new file's permissions. */
  mode?: number;
  /** Asked as late as can be, so that another program's write has the least time in which to go unseen. */
  mayReplace?: () => Promise<boolean>;
}

/**
 * Writes by a rename, so that a failure leaves the old file whole, and a link is replaced rather than followed.
 * Tells whether it did.
 */
export async function replaceFile(
  path: string,
  bytes: Uint8Array,
  { mode, mayReplace }: ReplaceOptions = {},
): Promise<boolean> {
  const draft = join(dirname(path), `.sparkdrift-${randomUUID()}.tmp`);
  try {
    const handle = await open(draft, "wx");
    try {
      if (mode !== undefined) await handle.chmod(mode);
      await handle.writeFile(bytes);
      await handle.sync();
    } finally {
      await handle.close();
    }
    if (mayReplace && !(await mayReplace())) return false;
    await rename(draft, path);
    return true;
  } catch (cause) {
    const { code = "", message } = cause as NodeJS.ErrnoException;
    throw new Error(`Cannot write ${path}: ${PROBLEMS[code] ?? message}.`, { cause });
  } finally {
    // Where the draft could not be made, this fails too, and would hide why.
    await rm(draft, { force: true }).catch(() => {});
  }
}
