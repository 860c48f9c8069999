import { Tabs } from "radix-ui";
import { useState, type ReactNode } from "react";
import { roundTo } from "../document/json.js";
import { current } from "../document/store.js";
import { useSession } from "../session.js";
import { Lens, useView } from "../viewport/view.js";
import { CopyButton } from "../widgets/copy-button.js";
import { Modal } from "../widgets/popups.js";
import { SNIPPETS, type Framing } from "./snippets.js";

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
