/** An element and all that it is laid out in, through slots and shadow roots. */
export function ancestorsOf(node: Node | null): Node[] {
  const nodes: Node[] = [];
  for (
    ;
    node;
    node = node instanceof ShadowRoot ? node.host : ((node as Element).assignedSlot ?? node.parentNode)
  )
    nodes.push(node);
  return nodes;
}
