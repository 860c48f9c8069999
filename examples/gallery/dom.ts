export function element<Type extends HTMLElement = HTMLElement>(id: string): Type {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no element with the id "${id}".`);
  return found as Type;
}

export function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const NO_WEBGL =
  "The pictures need WebGL, which is off or missing in this browser. Turn on its graphics acceleration, or try another.";

/** Tells the visitor why a page cannot run. Each renderer has its own words for a lack of WebGL, all for programmers. */
export function showFailure(error: unknown): void {
  const reason = error instanceof Error ? error.message : String(error);
  element("notice").textContent = create("canvas").getContext("webgl") ? reason : NO_WEBGL;
  document.body.classList.add("failed");
  console.error(error);
}
