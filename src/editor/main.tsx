import { createRoot } from "react-dom/client";
import { App } from "./app.js";
import { start } from "./files/start.js";
import { listen } from "./shortcuts.js";
import "./styles/index.css";

/** Fills the page: the one that the command serves, or the gallery's. */
export async function runEditor(): Promise<void> {
  await start();
  listen();
  createRoot(document.getElementById("editor")!).render(<App />);
}
