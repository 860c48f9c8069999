import { create } from "./dom.js";

const TOKENS =
  /(?<comment>\/\/ .*)|(?<key>"[\w$]+"(?=:))|(?<string>"(?:[^"\\\n]|\\.)*")|(?<number>-?\b\d[\d.]*\b)|(?<word><\/?(?:canvas|script|spark-drift)\b|\b(?:import|from|const|await|function|for|of|if|new|true|false)\b)/g;

/** Shows JavaScript, JSON or HTML in colour. */
export function showCode(target: HTMLElement, code: string): void {
  const parts: (Node | string)[] = [];
  let end = 0;
  for (const { 0: token, index, groups = {} } of code.matchAll(TOKENS)) {
    const className = Object.keys(groups).find((kind) => groups[kind]);
    parts.push(code.slice(end, index), create("span", { className }, token));
    end = index + token.length;
  }
  target.replaceChildren(...parts, code.slice(end));
}

/** Makes a button copy the text of an element. */
export function copyOnClick(button: HTMLElement, source: HTMLElement): void {
  const label = button.textContent;
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(source.textContent ?? "");
      button.textContent = "Copied";
    } catch {
      // A page that is not served securely has no clipboard.
      getSelection()?.selectAllChildren(source);
      button.textContent = "Selected";
    }
    setTimeout(() => (button.textContent = label), 1500);
  });
}
