import ts from "typescript";

/** Source with some of its nodes replaced. They are offered in order, but for those inside one that was replaced. */
export function rewrite(
  id: string,
  code: string,
  replacementOf: (node: ts.Node) => string | undefined,
): string {
  const edits: [node: ts.Node, replacement: string][] = [];
  const visit = (node: ts.Node): void => {
    const replacement = replacementOf(node);
    if (replacement === undefined) node.forEachChild(visit);
    else edits.push([node, replacement]);
  };
  visit(ts.createSourceFile(id, code, ts.ScriptTarget.Latest, true));
  return edits.reduceRight(
    (text, [node, replacement]) => text.slice(0, node.getStart()) + replacement + text.slice(node.end),
    code,
  );
}
