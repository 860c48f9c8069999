// The editor's unsaved work, kept among the user's own files so that a later run on any port finds it.
import { createHash } from "node:crypto";
import { mkdir, readdir, readFile, rm } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { replaceFile } from "./replace.js";

const nameOf = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 32);

export function draftsFolder(): string {
  const { XDG_STATE_HOME, LOCALAPPDATA } = process.env;
  return join(XDG_STATE_HOME || LOCALAPPDATA || join(homedir(), ".local", "state"), "sparkdrift", "drafts");
}

export class Drafts {
  /** Stands for the edited file, without telling its path. */
  readonly scope: string;
  readonly #folder: string;

  /** Runs without a file share their drafts. */
  constructor(folder: string, file = "") {
    this.scope = nameOf(file);
    this.#folder = join(folder, this.scope);
  }

  /** One that cannot be read does not hide the rest. */
  async list(): Promise<unknown[]> {
    const names = await readdir(this.#folder).catch(() => []);
    const drafts = await Promise.allSettled(
      names
        .filter((name) => name.endsWith(".json"))
        .map(async (name): Promise<unknown> => JSON.parse(await readFile(join(this.#folder, name), "utf8"))),
    );
    return drafts.flatMap((draft) => (draft.status === "fulfilled" ? [draft.value] : []));
  }

  async put(key: string, bytes: Uint8Array): Promise<void> {
    await mkdir(this.#folder, { recursive: true, mode: 0o700 });
    await replaceFile(this.#pathOf(key), bytes);
  }

  remove(key: string): Promise<void> {
    return rm(this.#pathOf(key), { force: true });
  }

  #pathOf(key: string): string {
    return join(this.#folder, `${nameOf(key)}.json`);
  }
}
