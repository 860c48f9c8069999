import { Tooltip } from "radix-ui";
import type { ReactNode } from "react";
import { ExportDialog } from "./files/export-dialog.js";
import { OpenDialog } from "./files/open-dialog.js";
import { CodeDialog, LinkDialog } from "./files/share-dialogs.js";
import { Inspector } from "./inspector/inspector.js";
import { Layers } from "./panels/layers.js";
import { Params } from "./panels/params.js";
import { Timeline } from "./panels/timeline.js";
import { Toolbar } from "./panels/toolbar.js";
import { useSession } from "./session.js";
import { KeysDialog } from "./shortcuts.js";
import { Viewport } from "./viewport/viewport.js";

const DIALOGS = {
  open: OpenDialog,
  code: CodeDialog,
  link: LinkDialog,
  export: ExportDialog,
  keys: KeysDialog,
};

export function App(): ReactNode {
  const Dialog = useSession(({ dialog }) => dialog && DIALOGS[dialog]);
  return (
    <Tooltip.Provider delayDuration={500} disableHoverableContent>
      <Toolbar />
      <aside className="outliner">
        <Layers />
        <Params />
      </aside>
      <Viewport />
      <Inspector />
      <Timeline />
      {Dialog && <Dialog />}
    </Tooltip.Provider>
  );
}
