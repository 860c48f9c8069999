// What the editor shows, apart from the document.
import { create } from "zustand";
import { parsePath, pathText, type Path } from "./document/json.js";
import { layersOf } from "./document/layers.js";
import { undo, useDocument } from "./document/store.js";

export interface Notice {
  /** A notice replaces the one that has its topic. */
  topic: string;
  tone: "done" | "warning" | "error";
  title: string;
  lines?: string[];
  actions?: Record<string, () => void>;
  /** It goes at the next edit, unless it is about the "document", or about a "state" whose end dismisses it. */
  lasts?: "document" | "state";
}

export interface Question {
  title: string;
  lines: string[];
  choices: Record<string, () => void>;
}

interface Session {
  layer: number;
  /** The path of what is picked in that layer. A new object at each pick, which the inspector scrolls to. */
  picked?: { path: string };
  tab: "layer" | "effect" | "json";
  tool: "select" | "emitter";
  dialog?: "open" | "code" | "link" | "export" | "keys" | "question";
  question?: Question;
  grid: boolean;
  handles: boolean;
  bloom: boolean;
  /** The height of the figure for scale, while it is shown. */
  figure?: number;
  /** Whether the timeline shows what each layer costs. */
  costs?: boolean;
  /** A hex colour, or "transparent". */
  background: string;
  /** The object URL of a picture behind the effect. */
  reference?: string;
  /** Other sites that the user lets textures come from. */
  allowed: string[];
  notices: Notice[];
  /** The `wordingOf` each notice that still holds, but is out of the way. */
  folded: string[];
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
  folded: [],
}));

export function pick(path: Path | string): void {
  const keys = typeof path === "string" ? parsePath(path) : path;
  useSession.setState(({ tab }) => ({
    layer: keys[0] === "layers" && typeof keys[1] === "number" ? keys[1] : 0,
    picked: { path: pathText(keys) },
    tab: tab === "json" ? tab : "layer",
  }));
}

export const wordingOf = ({ title, lines = [] }: Notice): string => [title, ...lines].join("\n");

export function fold(notice: Notice): void {
  useSession.setState(({ folded }) => ({ folded: [...new Set(folded).add(wordingOf(notice))] }));
}

function remove(isOver: (notice: Notice) => boolean): void {
  const { notices, folded } = useSession.getState();
  const over = notices.filter(isOver);
  if (over.length === 0) return;
  useSession.setState({
    notices: notices.filter((notice) => !over.includes(notice)),
    folded: folded.filter((wording) => !over.map(wordingOf).includes(wording)),
  });
}

export const dismiss = (topic: string): void => remove((notice) => notice.topic === topic);

export function notify(notice: Notice): void {
  useSession.setState(({ notices }) => ({
    notices: [...notices.filter(({ topic }) => topic !== notice.topic), notice],
  }));
  if (notice.tone === "done") setTimeout(() => remove((each) => each === notice), 3000);
}

/** Shows why a task failed, if it does, in place of the failure before. */
export async function attempt(title: string, task: () => unknown, lasts?: Notice["lasts"]): Promise<void> {
  try {
    await task();
  } catch (error) {
    notify({
      topic: lasts ? title : "failure",
      tone: "error",
      title,
      lines: [(error as Error).message],
      lasts,
    });
  }
}

/** Gives the value of the choice that is taken, or undefined if the user cancels. */
export function ask<Answer>(
  title: string,
  lines: string[],
  answers: Record<string, Answer>,
): Promise<Answer | undefined> {
  return new Promise((resolve) => {
    const choose = (answer: Answer) => (): void => {
      resolve(answer);
      useSession.setState({ dialog: undefined });
    };
    const choices = Object.fromEntries(
      Object.entries(answers).map(([label, answer]) => [label, choose(answer)]),
    );
    const question = { title, lines, choices };
    useSession.setState({ dialog: "question", question });
    const stop = useSession.subscribe((session) => {
      if (session.dialog === "question" && session.question === question) return;
      stop();
      resolve(undefined);
    });
  });
}

useDocument.subscribe(({ now, past }, before) => {
  const isAnother = now.origin !== before.now.origin;
  if (!isAnother && now.text === before.now.text) return;
  // A drag is many edits, and one step.
  const isSameStep = past === before.past;
  if (!isSameStep) remove(({ lasts }) => !lasts || (isAnother && lasts === "document"));
  for (const notice of useSession.getState().notices) if (notice.lasts === "document") fold(notice);
  if (now.lostComments?.length && !before.past.includes(now))
    notify({
      topic: "comments",
      tone: "warning",
      title: `The edit also removed ${now.lostComments.length === 1 ? "a comment" : "these comments"}`,
      lines: now.lostComments,
      actions: { "Undo it": undo },
    });
});

useDocument.subscribe(({ now }, before) => {
  if (now.origin !== before.now.origin) useSession.setState({ layer: 0, picked: undefined });
  const last = Math.max(0, layersOf(now.json).length - 1);
  if (useSession.getState().layer > last) useSession.setState({ layer: last, picked: undefined });
});
