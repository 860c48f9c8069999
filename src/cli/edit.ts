import { once } from "node:events";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { UsageError, type Command } from "./command.js";
import { Drafts, draftsFolder } from "./edit-drafts.js";
import { EditedFile } from "./edit-file.js";
import { serveEditor } from "./edit-server.js";

export const edit: Command = {
  usage: "[FILE] [--port PORT]",
  summary: "Serves the visual editor on this machine, and prints its address. Saving writes FILE.",
  async run(args) {
    const options = { port: { type: "string", default: "0" } } as const;
    const { positionals, values } = parseArgs({ args, options, allowPositionals: true });
    if (positionals.length > 1)
      throw new UsageError(`expected one file at most, found ${positionals.length}.`);
    if (!/^\d+$/.test(values.port) || Number(values.port) > 65535)
      throw new UsageError(`--port: expected a number up to 65535, found "${values.port}".`);
    const file = positionals.length ? await EditedFile.at(positionals[0]) : undefined;
    const pages = join(dirname(fileURLToPath(import.meta.url)), "editor");
    const server = await serveEditor(
      pages,
      file,
      new Drafts(draftsFolder(), file?.path),
      Number(values.port),
    );
    console.log(
      `${file ? `Editing ${file.path}` : "The editor is"} at\n\n  ${server.address}\n\nPress Ctrl+C to stop.`,
    );
    await Promise.race([once(process, "SIGINT"), once(process, "SIGTERM")]);
    await server.close();
    return 0;
  },
};
