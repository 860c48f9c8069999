// Chrome works out everything in a loop anew in each round, and takes three instructions to make a constant vector.
// Binaryen's own pass leaves constants where they are, so this one moves the vectors that a loop does not change.
import { print, type Tree } from "./text.js";

/** Instructions that give a vector, and neither trap nor read memory. */
const VECTOR_ARITHMETIC =
  /^([if]\d+x\d+\.(?!extract|bitmask|all_true)|v128\.(const|and|or|xor|not|bitselect))/;

function assignedIn(tree: Tree): Tree[] {
  if (typeof tree === "string") return [];
  return [
    ...(tree[0] === "local.set" || tree[0] === "local.tee" ? [tree[1]] : []),
    ...tree.flatMap(assignedIn),
  ];
}

function isFixed(tree: Tree, assigned: Set<Tree>): boolean {
  if (typeof tree === "string" || /^[if]32\.const$/.test(tree[0] as string)) return true;
  if (tree[0] === "local.get") return !assigned.has(tree[1]);
  return VECTOR_ARITHMETIC.test(tree[0] as string) && tree.every((part) => isFixed(part, assigned));
}

/** Adds to `locals` those that it needs. */
function hoistFromLoops(tree: Tree, locals: string[]): Tree {
  if (typeof tree === "string") return tree;
  // Only the innermost loops that call nothing are short enough for this to show.
  if (tree[0] !== "loop" || /\((call|loop)/.test(tree.map(print).join()))
    return tree.map((part) => hoistFromLoops(part, locals));
  const assigned = new Set(assignedIn(tree));
  const hoisted = new Map<string, string>();
  const replace = (part: Tree): Tree => {
    if (typeof part === "string") return part;
    if (!VECTOR_ARITHMETIC.test(part[0] as string) || !isFixed(part, assigned)) return part.map(replace);
    const text = print(part);
    if (!hoisted.has(text)) hoisted.set(text, locals[locals.push(`$fixed${locals.length}`) - 1]);
    return ["local.get", hoisted.get(text) as string];
  };
  const loop = tree.map(replace);
  const result = tree.filter((part) => part[0] === "result");
  return ["block", ...result, ...[...hoisted].map(([text, local]) => ["local.set", local, text]), loop];
}

export function hoistVectors(field: Tree): Tree {
  const locals: string[] = [];
  const parts = hoistFromLoops(field, locals) as Tree[];
  const body = parts.findIndex(
    (part) => typeof part !== "string" && !/^(type|param|result|local)$/.test(part[0] as string),
  );
  return parts.toSpliced(body, 0, ...locals.map((local) => ["local", local, "v128"]));
}
