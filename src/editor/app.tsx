import { Tooltip } from "radix-ui";
import type { ReactNode } from "react";
import { CodeDialog } from "./code/dialog.js";
import { useDocument } from "./document/store.js";
import { ExportDialog } from "./files/export-dialog.js";
import { LinkDialog } from "./files/link-dialog.js";
import { OpenDialog } from "./files/open-dialog.js";
import { QuestionDialog } from "./files/question-dialog.js";
import { Inspector } from "./inspector/inspector.js";
import { JsonView } from "./panels/json-view.js";
import { Layers, Parts } from "./panels/layers.js";
import { Params } from "./panels/params.js";
import { Timeline } from "./panels/timeline.js";
import { Toolbar } from "./panels/toolbar.js";
import { useSession } from "./session.js";
import { KeysDialog } from "./shortcuts.js";
import { Viewport } from "./viewport/viewport.js";
import { Fallback } from "./widgets/fallback.js";

const DIALOGS = {
  open: OpenDialog,
  code: CodeDialog,
  link: LinkDialog,
  export: ExportDialog,
  keys: KeysDialog,
  question: QuestionDialog,
};

export function App(): ReactNode {
  const Dialog = useSession(({ dialog }) => dialog && DIALOGS[dialog]);
  const text = useDocument(({ now }) => now.text);
  return (
    <Tooltip.Provider delayDuration={500} disableHoverableContent>
      <Toolbar />
      {/* A draft that broke a panel would break it again at each reload, so the text stays within reach. */}
      <Fallback
        attempt={text}
        otherwise={
          <div className="rescue">
            <p className="empty">This file can only be shown as text.</p>
            <JsonView />
          </div>
        }
      >
        <aside className="outliner">
          <Layers />
          <Parts />
          <Params />
        </aside>
        <Viewport />
        <Inspector />
        <Timeline />
      </Fallback>
      {Dialog && <Dialog />}
    </Tooltip.Provider>
  );
}
