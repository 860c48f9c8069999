import { readFile } from "node:fs/promises";
import { createWorld } from "sparkdrift";
import { importEffect } from "sparkdrift/import";
import { UsageError, type Command } from "./command.js";

export const check: Command = {
  usage: "FILE...",
  summary: "Reports each file's errors.",
  async run(files) {
    if (files.length === 0) throw new UsageError("no file was given.");
    const world = await createWorld();
    for (const file of files) world.load((await importEffect(await readFile(file))).effect);
    return 0;
  },
};
