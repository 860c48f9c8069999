// Renders ready effects at three moments, without and with bloom, into one PNG. See docs/effects.md.
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { build } from "vite";
import { launchBrowser } from "./browser.js";
import type { Sheet } from "./contact-sheet-page.js";
import { ALIASES } from "./entries.js";
import { writeOutput } from "./output.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    out: { type: "string", default: "build/contact-sheet.png" },
    width: { type: "string", default: "480" },
    bloom: { type: "string", default: "both" },
    background: { type: "string", default: "#07080f" },
    seed: { type: "string", default: "1" },
    params: { type: "string", default: "{}" },
    move: { type: "boolean", default: false },
    close: { type: "boolean", default: false },
    blind: { type: "boolean", default: false },
  },
});

const blooms = { both: [false, true], off: [false], on: [true] }[values.bloom];
if (!blooms) throw new Error(`--bloom: expected both, on or off, found "${values.bloom}".`);

const sheet: Sheet = {
  ...values,
  blooms,
  width: Number(values.width),
  seed: Number(values.seed),
  params: JSON.parse(values.params),
  subjects: positionals.map((argument) => {
    const [name, moments] = argument.split("@");
    return { name, moments: moments?.split(",").map(Number) };
  }),
};

const entry = fileURLToPath(new URL("contact-sheet-page.ts", import.meta.url));
const [bundle] = [
  await build({
    configFile: false,
    logLevel: "error",
    resolve: { alias: ALIASES },
    build: { write: false, minify: false, lib: { entry, formats: ["iife"], name: "contactSheet" } },
  }),
].flat();
if (!("output" in bundle)) throw new Error("Vite gave no bundle.");

const browser = await launchBrowser();
try {
  const page = await browser.newPage();
  page.on("console", (message) => message.type() === "error" && console.error(message.text()));
  await page.addScriptTag({ content: bundle.output[0].code });
  const url: string = await page.evaluate(`contactSheet.draw(${JSON.stringify(sheet)})`);
  writeOutput(values.out, Buffer.from(url.split(",")[1], "base64"));
  console.log(`Wrote ${values.out}.`);
} finally {
  await browser.close();
}
