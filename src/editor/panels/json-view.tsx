import { json } from "@codemirror/lang-json";
import { bracketMatching, foldGutter } from "@codemirror/language";
import { lintGutter } from "@codemirror/lint";
import { highlightActiveLine, lineNumbers } from "@codemirror/view";
import { findNodeAtLocation } from "jsonc-parser";
import { useMemo, type ReactNode } from "react";
import { parsePath } from "../document/json.js";
import { treeOf } from "../document/rewrite.js";
import { editText, useDocument } from "../document/store.js";
import { useSession } from "../session.js";
import { Code } from "../widgets/code.js";

const EXTENSIONS = [
  json(),
  lineNumbers(),
  foldGutter(),
  lintGutter(),
  bracketMatching(),
  highlightActiveLine(),
];

/** Where a path's value begins and ends, or else the nearest that holds it. */
function locate(text: string, path: string): { from: number; to: number } {
  const [root, keys] = [treeOf(text), [...parsePath(path)]];
  for (; root && keys.length; keys.pop()) {
    const node = findNodeAtLocation(root, [...keys]);
    if (node) return { from: node.offset, to: node.offset + (node.children ? 1 : node.length) };
  }
  return { from: 0, to: 1 };
}

export function JsonView(): ReactNode {
  const { text: exact, problem } = useDocument(({ now }) => now);
  const picked = useSession((session) => session.picked);
  // The text editor has one kind of line end. The file gets its own back.
  const plain = (part: string): string => part.replace(/\r\n?/g, "\n");
  const text = plain(exact);
  const onChange = (typed: string): void =>
    editText(exact.includes("\r\n") ? typed.replaceAll("\n", "\r\n") : typed, "json");
  const from = plain(exact.slice(0, problem?.offset)).length;
  const mark = problem && {
    message: problem.message,
    ...(problem.offset === undefined ? locate(text, problem.path) : { from, to: from + 1 }),
  };
  const reveal = useMemo(
    () =>
      picked
        ? { offset: locate(text, picked.path).from }
        : mark && { offset: Math.min(mark.from, text.length) },
    [picked],
  );
  return (
    <div className="json">
      <Code
        value={text}
        label="The effect as JSON"
        extensions={EXTENSIONS}
        mark={mark}
        reveal={reveal}
        onChange={onChange}
      />
    </div>
  );
}
