import { parseArgs } from "node:util";
import { textureKeysOf } from "../format/texture-keys.js";
import { UsageError, type Command } from "./command.js";
import { layersOf } from "./layers.js";
import { likelyMistakes } from "./mistakes.js";
import { open, type Opened } from "./open.js";
import { describePeak } from "./peak.js";

/** A name with neither a folder nor an extension may be built in, or be set by the program. */
function lostTextures({ effect, textures }: Opened): string[] {
  return layersOf(effect).flatMap(([prefix, layer]) =>
    textureKeysOf(layer).flatMap(({ path, name: texture }) =>
      /^[^/:][^:]*\.\w+$/.test(texture) && !Object.hasOwn(textures, texture)
        ? `${prefix}${path}: "${texture}" is not in the file's folder.`
        : [],
    ),
  );
}

/** Prints a file's report, and tells whether it passes. */
async function report(file: string, isStrict: boolean): Promise<boolean> {
  try {
    const opened = await open(file);
    const warnings = [...opened.warnings, ...likelyMistakes(opened.effect), ...lostTextures(opened)];
    for (const warning of warnings) console.log(`${file}: warning: ${warning}`);
    console.log(`${file}: ${opened.format} effect, ${await describePeak(opened.effect)}`);
    return !isStrict || warnings.length === 0;
  } catch (error) {
    console.log(`${file}: error: ${(error as Error).message}`);
    return false;
  }
}

export const check: Command = {
  usage: "FILE... [--strict]",
  summary:
    "Reports each file's errors, likely mistakes and peak particle count. With --strict, a warning fails too.",
  async run(args) {
    const options = { strict: { type: "boolean", default: false } } as const;
    const { values, positionals: files } = parseArgs({ args, options, allowPositionals: true });
    if (files.length === 0) throw new UsageError("no file was given.");
    let status = 0;
    for (const file of files) if (!(await report(file, values.strict))) status = 1;
    return status;
  },
};
