/** A file that cannot be imported. The message names the cause. */
export class ImportError extends Error {
  override readonly name = "ImportError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
