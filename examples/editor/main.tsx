import { createRoot } from "react-dom/client";
import { App } from "./app.js";
import { start } from "./files/start.js";
import { listen } from "./shortcuts.js";

await start();
listen();
createRoot(document.getElementById("editor")!).render(<App />);
