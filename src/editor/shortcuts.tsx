// What the whole page listens for: shortcuts, drops, pastes, and the pointer's gestures.
import { Fragment, type ReactNode } from "react";
import { parsePath } from "./document/json.js";
import { beginGesture, current, endGesture, redo, undo } from "./document/store.js";
import { isLink } from "./files/link.js";
import { openFiles } from "./files/open.js";
import { save } from "./files/save.js";
import { openLink } from "./files/start.js";
import { removeBehavior } from "./panels/behaviors.js";
import { restart, stepBy, togglePlay } from "./preview/clock.js";
import { useSession } from "./session.js";
import { frameEffect } from "./viewport/view.js";
import { Modal } from "./widgets/popups.js";

const set = useSession.setState;
const toggle = (key: "grid" | "handles" | "bloom") => (): void =>
  set((session) => ({ [key]: !session[key] }));

function removePicked(): void {
  const path = parsePath(useSession.getState().picked?.path ?? "");
  const at = path.indexOf("behaviors");
  if (at >= 0 && path.length > at + 1) removeBehavior(path.slice(0, at + 2));
}

/** An empty description keeps a second key for the same thing off the list. */
const SHORTCUTS: Record<string, [description: string, run: () => unknown]> = {
  "Ctrl+S": ["Save", () => save()],
  "Ctrl+O": ["Open", () => set({ dialog: "open" })],
  "Ctrl+Z": ["Undo", undo],
  "Ctrl+Shift+Z": ["Redo", redo],
  "Ctrl+Y": ["", redo],
  Space: ["Play or pause", togglePlay],
  ",": ["Step back", () => stepBy(-1)],
  ".": ["Step forward", () => stepBy(1)],
  Home: ["Go to the start", () => restart()],
  V: ["Select", () => set({ tool: "select" })],
  E: ["Carry the emitter", () => set({ tool: "emitter" })],
  F: ["Fit the view", () => frameEffect(current().good)],
  G: ["Grid", toggle("grid")],
  H: ["Handles", toggle("handles")],
  B: ["Bloom", toggle("bloom")],
  Delete: ["Remove the picked behaviour", removePicked],
  Backspace: ["", removePicked],
  "?": ["", () => set({ dialog: "keys" })],
};

const IN_PLACE = {
  Arrows: "Move the focused handle, key, burst or view; ten times as far with Shift",
  "Alt+Arrows": "Reorder the focused layer",
  F2: "Rename the focused layer",
  "Ctrl+drag": "Snap a handle to the grid",
  "Alt+drag": "Part a collector from its attractor",
};

const TEXT = "input, textarea, [contenteditable]";
const within = (target: EventTarget | null, selector: string): boolean =>
  target instanceof Element && target.closest(selector) !== null;

/** Commits what is being typed. */
function leaveDraft(): void {
  if (within(document.activeElement, "[data-draft]")) (document.activeElement as HTMLElement).blur();
}

/** Whether the focus was put where it is by the keyboard. After a click on a button, Space is still for playing. */
let isTabbing = false;

function onKeyDown(event: KeyboardEvent): void {
  const { key, target, shiftKey } = event;
  if (key === "Tab") isTabbing = true;
  const isChord = event.ctrlKey || event.metaKey;
  const name =
    (isChord ? `Ctrl+${shiftKey ? "Shift+" : ""}` : "") +
    (key === " " ? "Space" : key.length === 1 ? key.toUpperCase() : key);
  if (event.defaultPrevented || event.altKey || !Object.hasOwn(SHORTCUTS, name)) return;
  if (
    isChord
      ? /[ZY]$/.test(name) && within(target, "[data-draft], [type=search]")
      : within(target, `${TEXT}, select, .popup`)
  )
    return;
  if (name === "Space" && isTabbing && within(target, "button")) return;
  event.preventDefault();
  leaveDraft();
  SHORTCUTS[name][1]();
}

function onPaste({ target, clipboardData }: ClipboardEvent): void {
  const text = clipboardData?.getData("text") ?? "";
  if (within(target, "input:not([type=search]), textarea, [contenteditable]")) return;
  if (/^\s*([{<]|\/[/*])/.test(text)) void openFiles([new File([text], "pasted.json")]);
  else if (isLink(text)) void openLink(text);
  else void openFiles([...(clipboardData?.files ?? [])]);
}

export function listen(): void {
  addEventListener("keydown", onKeyDown);
  addEventListener("paste", onPaste);
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.defaultPrevented) void openFiles([...(event.dataTransfer?.files ?? [])]);
    event.preventDefault();
  });
  const onPointerDown = ({ target }: PointerEvent): void => {
    isTabbing = false;
    if (target !== document.activeElement) leaveDraft();
    // A native list keeps the pointer's release to itself.
    if (!within(target, "select")) beginGesture();
  };
  addEventListener("pointerdown", onPointerDown, true);
  for (const name of ["pointerup", "pointercancel"]) addEventListener(name, endGesture, true);
}

export function KeysDialog(): ReactNode {
  const all = [
    ...Object.entries(SHORTCUTS).map(([keys, [description]]) => [keys, description]),
    ...Object.entries(IN_PLACE),
  ];
  return (
    <Modal title="Shortcuts">
      <dl>
        {all
          .filter(([, description]) => description)
          .map(([keys, description]) => (
            <Fragment key={keys}>
              <dt>
                <kbd>{keys}</kbd>
              </dt>
              <dd>{description}</dd>
            </Fragment>
          ))}
      </dl>
    </Modal>
  );
}
