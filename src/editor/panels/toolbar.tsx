import { Code, FolderOpen, ImageDown, Keyboard, Link, Redo2, Save, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import mark from "../mark.svg";
import { redo, undo, useDocument } from "../document/store.js";
import { save, useFileName } from "../files/save.js";
import { useSession } from "../session.js";
import { IconButton } from "../widgets/buttons.js";

const show = (dialog: ReturnType<typeof useSession.getState>["dialog"]) => (): void =>
  useSession.setState({ dialog });

export function Toolbar(): ReactNode {
  const { now, past, future, saved } = useDocument();
  const file = useFileName();
  const isEdited = now.text !== saved;
  return (
    <header className="bar toolbar">
      <title>{`${isEdited ? "• " : ""}${file} · Sparkdrift editor`}</title>
      <h1>
        <img src={mark} alt="" width={20} height={20} /> Sparkdrift <span>Editor</span>
      </h1>
      <button className="button quiet" onClick={show("open")}>
        <FolderOpen size={15} /> Open
      </button>
      <hr />
      <IconButton icon={Undo2} label="Undo" keys="Ctrl+Z" disabled={past.length === 0} onClick={undo} />
      <IconButton
        icon={Redo2}
        label="Redo"
        keys="Ctrl+Shift+Z"
        disabled={future.length === 0}
        onClick={redo}
      />
      <p className="file">
        <span>{file}</span> {isEdited && <small>Edited</small>}
      </p>
      <IconButton icon={Keyboard} label="Shortcuts" keys="?" onClick={show("keys")} />
      <hr />
      <button className="button quiet" onClick={show("code")}>
        <Code size={15} /> Code
      </button>
      <button className="button quiet" onClick={show("link")}>
        <Link size={15} /> Share
      </button>
      <button className="button quiet" onClick={show("export")}>
        <ImageDown size={15} /> Export
      </button>
      <button className="button primary" onClick={() => save()}>
        <Save size={15} /> Save
      </button>
    </header>
  );
}
