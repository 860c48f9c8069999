// Vitest runs this for each browser test file, also where the files share their modules.
import { afterAll } from "vitest";
import { closers } from "./closers.js";

afterAll(async () => {
  for (const close of closers) await close();
});
