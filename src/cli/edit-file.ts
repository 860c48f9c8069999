// The one file that the editor's server may write.
import { createHash } from "node:crypto";
import { access, constants, readFile, realpath, stat } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { replaceFile } from "./replace.js";

export interface Contents {
  /** Empty while there is no such file. */
  bytes: Buffer;
  /** An HTTP entity tag. */
  version: string;
}

const versionOf = (bytes: Buffer): string => `"${createHash("sha256").update(bytes).digest("hex")}"`;

function unlessMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== "ENOENT") throw error;
}

export class EditedFile {
  readonly path: string;
  #saving: Promise<unknown> = Promise.resolve();

  private constructor(path: string) {
    this.path = path;
  }

  /** Follows links now, so that a save replaces the file and not the link. The file need not exist; its folder must. */
  static async at(given: string): Promise<EditedFile> {
    const folder = await realpath(dirname(resolve(given))).catch(unlessMissing);
    if (!folder) throw new Error(`${given}: there is no folder ${dirname(resolve(given))}.`);
    const path = await realpath(given).catch(unlessMissing);
    if (path && !(await stat(path)).isFile())
      throw new Error(`${given}: expected a file, found a folder or a device.`);
    return new EditedFile(path ?? join(folder, basename(given)));
  }

  async read(): Promise<Contents> {
    const bytes = await readFile(this.path).catch(unlessMissing);
    return bytes ? { bytes, version: versionOf(bytes) } : { bytes: Buffer.alloc(0), version: '"missing"' };
  }

  /** Gives the new version, or undefined if the file is no longer at the expected one. */
  save(bytes: Buffer, expected: string | undefined): Promise<string | undefined> {
    const saved = this.#saving.then(() => this.#replace(bytes, expected));
    this.#saving = saved.catch(() => {});
    return saved;
  }

  async #replace(bytes: Buffer, expected: string | undefined): Promise<string | undefined> {
    const version = versionOf(bytes);
    if ((await this.read()).version === version) return version;
    const before = await stat(this.path).catch(unlessMissing);
    // A rename would go through a read-only file, and the superuser has access to any.
    const isReadOnly =
      before &&
      (!(before.mode & 0o222) ||
        (await access(this.path, constants.W_OK).then(
          () => false,
          () => true,
        )));
    if (isReadOnly) throw new Error(`Cannot write ${this.path}: it is read-only.`);
    const mayReplace = async (): Promise<boolean> => (await this.read()).version === expected;
    return (await replaceFile(this.path, bytes, { mode: before?.mode, mayReplace })) ? version : undefined;
  }
}
