import { defaultKeymap } from "@codemirror/commands";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { Annotation, EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { useEffect, useEffectEvent, useLayoutEffect, useRef, type ReactNode } from "react";
import { differenceOf } from "../document/difference.js";

export interface Mark {
  from: number;
  to: number;
  message: string;
}

interface CodeProps {
  value: string;
  label: string;
  /** Read once. */
  extensions: Extension;
  mark?: Mark;
  /** Scrolls there whenever it changes. */
  reveal?: { offset: number };
  onChange(text: string): void;
}

const COLORS = HighlightStyle.define([
  { tag: [tags.propertyName, tags.variableName], color: "#a9c7ff" },
  { tag: tags.string, color: "#9fdcae" },
  { tag: [tags.number, tags.bool, tags.null], color: "#ffc58a" },
  { tag: tags.keyword, color: "#d7b0ff" },
]);

const fromOutside = Annotation.define<boolean>();

/** A text editor with no history of its own: undo is the document's. */
export function Code({ value, label, extensions, mark, reveal, onChange }: CodeProps): ReactNode {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const changed = useEffectEvent(onChange);

  useLayoutEffect(() => {
    const all = [
      extensions,
      keymap.of(defaultKeymap),
      syntaxHighlighting(COLORS),
      EditorView.theme({}, { dark: true }),
      EditorView.contentAttributes.of({ "aria-label": label }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (docChanged && !transactions.some((each) => each.annotation(fromOutside)))
          changed(state.doc.toString());
      }),
    ];
    view.current = new EditorView({
      parent: parent.current!,
      state: EditorState.create({
        doc: value,
        extensions: all,
        selection: { anchor: value.includes("\n") ? 0 : value.length },
      }),
    });
    return () => view.current!.destroy();
  }, []);

  useLayoutEffect(() => {
    const editor = view.current!;
    const old = editor.state.doc.toString();
    if (old !== value) {
      // Only the part that differs is replaced, which keeps the cursor and the scroll.
      const { head, tail, middle } = differenceOf(value, old);
      const changes = { from: head, to: old.length - tail, insert: middle };
      editor.dispatch({ changes, annotations: fromOutside.of(true), filter: false });
    }
    const within = (offset: number): number => Math.min(offset, editor.state.doc.length);
    const marks = mark
      ? [{ ...mark, from: within(mark.from), to: within(mark.to), severity: "error" as const }]
      : [];
    editor.dispatch(setDiagnostics(editor.state, marks));
  }, [value, mark?.from, mark?.to, mark?.message]);

  useEffect(() => {
    if (reveal)
      view.current!.dispatch({ effects: EditorView.scrollIntoView(reveal.offset, { y: "center" }) });
  }, [reveal]);

  return <div className="code" ref={parent} />;
}
