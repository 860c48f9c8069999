import { Check, Copy } from "lucide-react";
import { Tabs } from "radix-ui";
import { useEffect, useState, type ReactNode } from "react";
import { roundTo } from "../document/json.js";
import { current } from "../document/store.js";
import { attempt, useSession } from "../session.js";
import { Lens, useView } from "../viewport/view.js";
import { Modal } from "../widgets/popups.js";
import { linkTo } from "./link.js";
import { SNIPPETS, type Framing } from "./snippets.js";

function CopyButton({ text, label }: { text: string; label: string }): ReactNode {
  const [copied, setCopied] = useState<string>();
  const copy = (): unknown =>
    attempt("The browser would not copy it", () =>
      navigator.clipboard.writeText(text).then(() => setCopied(text)),
    );
  return (
    <button className="button primary" onClick={copy}>
      {copied === text ? (
        <>
          <Check size={14} /> Copied
        </>
      ) : (
        <>
          <Copy size={14} /> {label}
        </>
      )}
    </button>
  );
}

function framing(): Framing {
  const { view, back, distance } = new Lens(useView.getState());
  const round = (value: number): number => roundTo(value, view.span / 100);
  const [eye, target] = [view.target.clone().addScaledVector(back, distance), view.target].map((point) =>
    point.toArray().map(round),
  );
  return { flat: view.flat, span: round(view.span), eye, target, bloom: useSession.getState().bloom };
}

export function CodeDialog(): ReactNode {
  const [library, setLibrary] = useState<keyof typeof SNIPPETS>("regl");
  const code = SNIPPETS[library](current().good, framing());
  return (
    <Modal title="Use it in your game" wide>
      <Tabs.Root
        className="stack"
        value={library}
        onValueChange={(next) => setLibrary(next as typeof library)}
      >
        <div className="line-up">
          <Tabs.List className="segments" aria-label="Library">
            {Object.keys(SNIPPETS).map((name) => (
              <Tabs.Trigger key={name} value={name}>
                {name}
              </Tabs.Trigger>
            ))}
          </Tabs.List>
          <span className="spacer" />
          <CopyButton text={code} label="Copy the code" />
        </div>
        <Tabs.Content value={library} asChild>
          <pre>{code}</pre>
        </Tabs.Content>
      </Tabs.Root>
    </Modal>
  );
}

export function LinkDialog(): ReactNode {
  const [link, setLink] = useState("");
  useEffect(() => void linkTo(current().text).then(setLink), []);
  const isLocal = ["127.0.0.1", "localhost"].includes(location.hostname);
  return (
    <Modal title="Share by link">
      <div className="line-up">
        <input aria-label="Link" readOnly value={link} onFocus={(event) => event.target.select()} />
        <CopyButton text={link} label="Copy the link" />
      </div>
      <p>
        The whole effect is in the link's {link.length.toLocaleString("en")} characters, and nothing is
        uploaded.
      </p>
      {isLocal && (
        <p>
          This address is on your machine alone. Others open the effect by pasting the link into their own
          editor.
        </p>
      )}
    </Modal>
  );
}
