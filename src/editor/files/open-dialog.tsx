import { Box, FolderOpen, History, Square } from "lucide-react";
import { useEffect, useState, type ReactNode } from "react";
import * as ready from "sparkdrift/effects";
import { starterEffect } from "../document/starters.js";
import { current } from "../document/store.js";
import { closeDialog, Modal } from "../widgets/popups.js";
import { MOST_DRAFTS, recentDrafts, type Entry } from "./draft-stores.js";
import { openDraft, WHEN } from "./drafts.js";
import { openEffect, openFiles } from "./open.js";
import { thumbnailOf } from "./thumbnails.js";
import { chooseFiles } from "./transfer.js";

export function OpenDialog(): ReactNode {
  const [search, setSearch] = useState("");
  const [drafts, setDrafts] = useState<Entry[]>([]);
  useEffect(
    () =>
      void recentDrafts().then((all) =>
        setDrafts(all.filter(([, { text }]) => text !== current().text).slice(0, MOST_DRAFTS)),
      ),
    [],
  );
  const found = Object.entries(ready).filter(([name, { meta }]) =>
    `${name} ${meta.title} ${meta.description}`.toLowerCase().includes(search.toLowerCase()),
  );
  function resume(entry: Entry): void {
    openDraft(entry);
    closeDialog();
  }
  return (
    <Modal title="Open an effect" wide>
      <div className="line-up">
        <input
          type="search"
          aria-label="Search the ready effects"
          placeholder="Search the ready effects"
          value={search}
          onChange={(event) => setSearch(event.target.value)}
          onKeyDown={({ key }) => key === "Enter" && found[0] && openEffect(...found[0])}
        />
        <button className="button" onClick={() => openEffect("untitled", starterEffect(3))}>
          <Box size={14} /> New 3D
        </button>
        <button className="button" onClick={() => openEffect("untitled", starterEffect(2))}>
          <Square size={14} /> New 2D
        </button>
        <button className="button primary" onClick={async () => openFiles(await chooseFiles())}>
          <FolderOpen size={14} /> Open a file
        </button>
      </div>
      <div className="scroll shelves">
        {drafts.length > 0 && !search && (
          <div className="drafts" role="group" aria-label="Recent work">
            {drafts.map(([key, draft]) => (
              <button key={key} className="button" onClick={() => resume([key, draft])}>
                <History size={14} /> <span>{draft.origin.file}</span>{" "}
                <small>{WHEN.format(draft.time)}</small>
              </button>
            ))}
          </div>
        )}
        <div className="shelf">
          {found.map(([name, effect]) => (
            <button key={name} title={effect.meta.description} onClick={() => openEffect(name, effect)}>
              <i style={{ backgroundImage: `url("${thumbnailOf(name)}")` }} />
              <span>
                {effect.meta.title} <small aria-hidden>{effect.meta.camera.toUpperCase()}</small>
              </span>
            </button>
          ))}
        </div>
        {found.length === 0 && <p className="empty">No ready effect matches.</p>}
      </div>
      <p>
        You can also drop or paste a Sparkdrift, Pixi, particles.js, tsParticles, Cocos (.plist) or Starling
        (.pex) file anywhere, with its pictures.
      </p>
    </Modal>
  );
}
