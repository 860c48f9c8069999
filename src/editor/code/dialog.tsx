import { Tabs } from "radix-ui";
import { useState, type ReactNode } from "react";
import { roundTo } from "../document/json.js";
import { current } from "../document/store.js";
import { useFileName } from "../files/save.js";
import { useSession } from "../session.js";
import { Lens, useView } from "../viewport/view.js";
import { CopyButton } from "../widgets/copy-button.js";
import { Modal } from "../widgets/popups.js";
import { SNIPPETS, type Scene } from "./snippets.js";

function sceneOf(file: string): Scene {
  const lens = new Lens(useView.getState());
  const { flat, span, height } = lens.view;
  const { bloom, background } = useSession.getState();
  // To within half a pixel.
  const round = (value: number): number => roundTo(value, span / height);
  const [eye, target] = [lens.eye, lens.view.target].map((point) => point.toArray().map(round));
  return { effect: current().good, file, flat, span: round(span), height, eye, target, bloom, background };
}

export function CodeDialog(): ReactNode {
  const [library, setLibrary] = useState<keyof typeof SNIPPETS>("Page");
  const { write, needs } = SNIPPETS[library];
  const code = write(sceneOf(useFileName()));
  return (
    <Modal title="Use it in a page or a game" wide>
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
        <p>{needs}</p>
        <Tabs.Content value={library} asChild>
          <pre>{code}</pre>
        </Tabs.Content>
      </Tabs.Root>
    </Modal>
  );
}
