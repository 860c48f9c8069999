// The `sparkdrift edit` that serves this page, if one does. It writes what it is editing into the page.
import { create } from "zustand";

const { file = "", scope = "" } = document.documentElement.dataset;

/** The file that the command was given, or empty. */
export const diskName = decodeURIComponent(file);
/** The same in every run of the command on one file, and in every run without one. Empty in the gallery. */
export const serverScope = scope;

export const useServer = create(() => ({ isGone: false }));

/** Any refusal but "412 Precondition Failed" is thrown. */
export async function request(path: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(path, init).catch(() => undefined);
  // A later run on the same port has another secret path.
  const isGone = !response || response.status === 404;
  if (isGone !== useServer.getState().isGone) useServer.setState({ isGone });
  if (isGone) throw new Error("The command that served this page has stopped.");
  if (!response.ok && response.status !== 412) throw new Error(await response.text());
  return response;
}
