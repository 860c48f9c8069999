import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { StreamLanguage } from "@codemirror/language";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import type { ReactNode } from "react";
import { objectOf, pathText } from "../document/json.js";
import { layersOf } from "../document/layers.js";
import { current, useDocument } from "../document/store.js";
import { WORDS } from "../schema/form.js";
import { paramNames } from "../schema/params.js";
import { useSession } from "../session.js";
import { Code } from "../widgets/code.js";
import type { Field } from "./field.js";

function complete(context: CompletionContext): CompletionResult | null {
  const word = context.matchBefore(/\b[a-z][\w.]*/i);
  if (!word && !context.explicit) return null;
  const { json } = current();
  const { attributes, textures } = layersOf(json)[useSession.getState().layer] ?? {};
  const own = [json.params, attributes, textures].flatMap((names) => Object.keys(objectOf(names)));
  const names = new Set([...own, ...paramNames(json.params, "number"), ...WORDS]);
  const options = [...names].map((label) => ({ label, apply: label.replace(")", "") }));
  return { from: word?.from ?? context.pos, options };
}

const EXTENSIONS = [
  StreamLanguage.define({
    token(stream) {
      if (stream.match(/^(#\w+|\d*\.?\d+)/)) return "number";
      if (stream.match(/^\w+(?=\()/)) return "keyword";
      if (stream.match(/^\w+/)) return "variableName";
      stream.next();
      return null;
    },
  }),
  // Nothing is chosen at first, or Enter after `t` would turn it into `tan(`.
  autocompletion({ override: [complete], icons: false, selectOnOpen: false }),
  keymap.of([{ key: "Tab", run: acceptCompletion }]),
  EditorView.lineWrapping,
  EditorState.transactionFilter.of((change) =>
    change.newDoc.lines > change.startState.doc.lines ? [] : change,
  ),
];

export function ExpressionInput({
  value,
  path,
  label,
  onChange,
  onText,
}: Field<"expression"> & { onText(text: string): void }): ReactNode {
  const text = String(value ?? "");
  const problem = useDocument(({ now }) => (now.problem?.path === pathText(path) ? now.problem : undefined));
  const from = Math.max(0, Math.min((problem?.column ?? 1) - 1, text.length - 1));
  const mark = problem && {
    from,
    to: from + (/^\w+/.exec(text.slice(from))?.[0].length ?? 1),
    message: problem.message,
  };
  // Not at each key, or `3..45` would become a range at `3..4`.
  const takeRange = (): unknown => text.includes("..") && onText(text);
  return (
    <div
      className="expression"
      data-long={text.length > 52}
      onBlur={takeRange}
      onKeyDown={({ key }) => key === "Enter" && takeRange()}
    >
      <Code
        value={text}
        label={label}
        extensions={EXTENSIONS}
        mark={mark}
        onChange={(typed) => onChange(typed, true)}
      />
    </div>
  );
}
