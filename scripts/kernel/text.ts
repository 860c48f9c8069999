/** WebAssembly's text format. */
export type Tree = string | Tree[];

export function parse(text: string): Tree[] {
  const open: Tree[][] = [[]];
  for (const [token] of text.matchAll(/"(?:\\.|[^"\\])*"|[()]|[^\s()]+/g)) {
    const finished = token === "(" ? void open.push([]) : token === ")" ? open.pop() : token;
    if (finished) open[open.length - 1].push(finished);
  }
  return open[0];
}

export function print(tree: Tree): string {
  return typeof tree === "string" ? tree : `(${tree.map(print).join(" ")})`;
}
