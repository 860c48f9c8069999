// A page's settings in its query string, so that a reload, Back and a shared link all keep them.

/** Milliseconds between writes. Safari throws after 100 in 30 seconds, which one drag of a slider would reach. */
const INTERVAL = 350;

const unwritten = new Map<string, string | null>();
let isResting = false;

function write(): void {
  if (unwritten.size === 0) return;
  const address = new URL(location.href);
  for (const [key, text] of unwritten) {
    if (text === null) address.searchParams.delete(key);
    else address.searchParams.set(key, text);
  }
  unwritten.clear();
  history.replaceState(history.state, "", address);
}

function writeSoon(): void {
  if (isResting || unwritten.size === 0) return;
  write();
  isResting = true;
  setTimeout(() => {
    isResting = false;
    writeSoon();
  }, INTERVAL);
}

export function recall(key: string): string | null {
  return new URLSearchParams(location.search).get(key);
}

/** The number under a key, or `usual` where the address has none. */
export function recallNumber(key: string, usual: number): number {
  const value = parseFloat(recall(key) ?? "");
  return Number.isFinite(value) ? value : usual;
}

/** The `usual` value is left out of the address. */
export function remember<Value>(key: string, value: Value, usual: Value): void {
  unwritten.set(key, value === usual ? null : String(value));
  writeSoon();
}

// A link may be about to leave the page.
addEventListener("click", write, { capture: true });
