// What the editor shows, apart from the document.
import { create } from "zustand";
import { parsePath, pathText, type Path } from "./document/json.js";
import { layersOf } from "./document/layers.js";
import { useDocument } from "./document/store.js";

export interface Notice {
  /** A notice replaces the one that has its topic. */
  topic: string;
  tone: "done" | "warning" | "error";
  title: string;
  lines?: string[];
  actions?: Record<string, () => void>;
}

interface Session {
  layer: number;
  /** The path of what is picked in that layer. A new object at each pick, which the inspector scrolls to. */
  picked?: { path: string };
  tab: "layer" | "effect" | "json";
  tool: "select" | "emitter";
  dialog?: "open" | "code" | "link" | "export" | "keys";
  grid: boolean;
  handles: boolean;
  bloom: boolean;
  /** A hex colour, or "transparent". */
  background: string;
  /** The object URL of a picture behind the effect. */
  reference?: string;
  /** Other sites that the user lets textures come from. */
  allowed: string[];
  notices: Notice[];
}

export const useSession = create<Session>(() => ({
  layer: 0,
  tab: "layer",
  tool: "select",
  grid: true,
  handles: true,
  bloom: false,
  background: "#0b0c10",
  allowed: [],
  notices: [],
}));

export function pick(path: Path | string): void {
  const keys = typeof path === "string" ? parsePath(path) : path;
  useSession.setState(({ tab }) => ({
    layer: keys[0] === "layers" && typeof keys[1] === "number" ? keys[1] : 0,
    picked: { path: pathText(keys) },
    tab: tab === "json" ? tab : "layer",
  }));
}

export function dismiss(topic: string): void {
  useSession.setState(({ notices }) => ({ notices: notices.filter((notice) => notice.topic !== topic) }));
}

export function notify(notice: Notice): void {
  dismiss(notice.topic);
  useSession.setState(({ notices }) => ({ notices: [...notices, notice] }));
  if (notice.tone !== "done") return;
  setTimeout(
    () => useSession.setState(({ notices }) => ({ notices: notices.filter((each) => each !== notice) })),
    3000,
  );
}

/** Shows why a task failed, if it does. */
export async function attempt(title: string, task: () => unknown): Promise<void> {
  try {
    await task();
  } catch (error) {
    notify({ topic: title, tone: "error", title, lines: [(error as Error).message] });
  }
}

useDocument.subscribe(({ now }, before) => {
  if (now.origin !== before.now.origin) useSession.setState({ layer: 0, picked: undefined });
  const last = Math.max(0, layersOf(now.json).length - 1);
  if (useSession.getState().layer > last) useSession.setState({ layer: last, picked: undefined });
});
