/** One verb of the `sparkdrift` command. */
export interface Command {
  /** What follows the verb, such as `FILE [-o OUT]`. */
  usage: string;
  summary: string;
  /** Gives the exit status. What it throws is printed as one line. */
  run(args: string[]): Promise<number>;
}

/** Arguments that make no sense. The command's usage is printed, and the status is 2. */
export class UsageError extends Error {}
