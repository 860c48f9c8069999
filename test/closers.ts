/** Called at the end of each browser test file. */
export const closers: (() => unknown)[] = [];
