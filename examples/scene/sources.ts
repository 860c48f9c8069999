// The ways to take a scene away: the source tabs, Copy, Save JSON and the link to the editor.
import { copyOnClick, showCode } from "../gallery/code.js";
import { create, element, showFailure } from "../gallery/dom.js";
import type { Panel } from "./panel.js";

/** Returns a function that brings them all up to date. */
export function offerSources(name: string, { sources, editorLink }: Panel): () => void {
  const code = element("code");
  let [shown] = Object.keys(sources);
  let linked: string | undefined;

  async function link(file: string): Promise<void> {
    linked = file;
    const href = await editorLink?.();
    if (linked === file) Object.assign(element("edit"), { href, hidden: !href });
  }

  function update(): void {
    const text = sources[shown]();
    // Writing the same text again would drop the visitor's selection.
    if (text !== code.textContent) showCode(code, text);
    const file = sources.JSON?.();
    if (file === linked) return;
    const href = `data:application/json,${encodeURIComponent(file)}`;
    Object.assign(element("download"), { href, download: `${name}.json`, hidden: false });
    link(file).catch(showFailure);
  }

  for (const label of Object.keys(sources)) {
    const input = create("input", { type: "radio", name: "source", checked: label === shown });
    input.addEventListener("change", () => {
      shown = label;
      update();
    });
    element("tabs").append(create("label", {}, input, label));
  }
  // The camera may have drifted since.
  element("copy").addEventListener("click", update);
  copyOnClick(element("copy"), code);
  update();
  return update;
}
