import { ancestorsOf } from "../stage/ancestors.js";

/**
 * Calls `onPresent` when an element is in the document, and again when its children or its ancestors' change. Calls
 * `onRemoved` when it has left. A move within one task is no removal. Returns a function that stops watching.
 */
export function watchPresence(
  element: Element,
  onPresent: (hasMoved: boolean) => void,
  onRemoved: () => void,
): () => void {
  let isPresent = false;
  let ancestors: Node[] = [];
  const observer = new MutationObserver(check);
  // It gets a size when it enters, which no observer of children could hear without watching the whole page.
  const entry = new ResizeObserver(check);
  function check(): void {
    if (!element.isConnected) {
      if (!isPresent) return;
      isPresent = false;
      observer.disconnect();
      entry.observe(element);
      return onRemoved();
    }
    const now = ancestorsOf(element);
    const hasMoved = ancestors.some((node, index) => !isPresent || node !== now[index]);
    [isPresent, ancestors] = [true, now];
    entry.disconnect();
    observer.disconnect();
    onPresent(hasMoved);
    for (const node of now) observer.observe(node, { childList: true });
  }
  entry.observe(element);
  check();
  return () => {
    entry.disconnect();
    observer.disconnect();
  };
}
