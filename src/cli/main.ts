#!/usr/bin/env node
import { version } from "../../package.json";
import { check } from "./check.js";
import { UsageError, type Command } from "./command.js";
import { convert } from "./convert.js";
import { edit } from "./edit.js";

const COMMANDS: Record<string, Command> = {
  check,
  convert,
  edit,
};

const usageOf = (name: string): string =>
  `  sparkdrift ${name} ${COMMANDS[name].usage}\n      ${COMMANDS[name].summary}`;

function isMisuse(error: unknown): boolean {
  return (
    error instanceof UsageError || String((error as NodeJS.ErrnoException).code).startsWith("ERR_PARSE_ARGS")
  );
}

async function main([name, ...args]: string[]): Promise<number> {
  const isKnown = Object.hasOwn(COMMANDS, name);
  const usage = `Usage:\n${(isKnown ? [name] : Object.keys(COMMANDS)).map(usageOf).join("\n")}`;
  if (name === "--version" || name === "-v") console.log(version);
  else if (name === "help" || [name, ...args].some((arg) => arg === "--help" || arg === "-h"))
    console.log(usage);
  else {
    try {
      if (!isKnown) throw new UsageError(name ? `unknown command "${name}".` : "no command was given.");
      return await COMMANDS[name].run(args);
    } catch (error) {
      console.error(`sparkdrift: ${(error as Error).message}`);
      if (!isMisuse(error)) return 1;
      console.error(usage);
      return 2;
    }
  }
  return 0;
}

process.exitCode = await main(process.argv.slice(2));
