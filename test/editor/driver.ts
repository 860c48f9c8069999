// The editor as a user gets it: built, served by the command, and worked with a real pointer and keyboard.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { deflateRawSync } from "node:zlib";
import { chromium } from "playwright";
import { afterAll, afterEach, beforeAll, expect, inject } from "vitest";
import { findBrowser, launchOptions } from "../../scripts/browser.js";

const WINDOW = { width: 1280, height: 720 };
/** What the browser logs of requests that the editor handles. */
const EXPECTED = /status of (404|412|500)|ERR_CONNECTION_(REFUSED|RESET)|ERR_EMPTY_RESPONSE/;

export const until = (read) => expect.poll(read, { timeout: 15_000 });

export function useEditor() {
  let browser, context;
  const errors = [];
  const commands = new Map();

  const editor = {
    folder: "",
    address: "",
    page: undefined,

    /** Runs `sparkdrift edit`, and gives the address that it prints. */
    serve: (...args) => editor.serveWithin([], ...args),
    processOf: (address) => commands.get(address),

    /** `wrapper` is a command that runs the rest of its arguments. */
    async serveWithin(wrapper, ...args) {
      const [program, ...rest] = [
        ...wrapper,
        process.execPath,
        join(editor.folder, "dist/cli.js"),
        "edit",
        ...args,
      ];
      const command = spawn(program, rest, {
        env: { ...process.env, XDG_STATE_HOME: join(editor.folder, "state") },
        stdio: ["ignore", "pipe", "inherit"],
      });
      const [output] = await Promise.race([once(command.stdout, "data"), once(command, "exit")]);
      const [address] = /http\S+/.exec(String(output));
      commands.set(address, command);
      return address;
    },

    async stop(address) {
      const command = commands.get(address);
      commands.delete(address);
      command.kill();
      await once(command, "exit");
    },

    /** Leaves the editor for an empty page, and clears all that the browser kept at its address. */
    async forget(address = editor.address) {
      await editor.page.goto(`${address}blank`);
      await editor.page.evaluate(async () => {
        sessionStorage.clear();
        localStorage.clear();
        for (const { name } of await indexedDB.databases())
          await new Promise((done) => (indexedDB.deleteDatabase(name).onsuccess = done));
      });
    },

    /** Opens an effect by link, and pauses it at a frame. */
    async open(effect, frame = 30) {
      await editor.page.goto(
        `${editor.address}#effect=${deflateRawSync(JSON.stringify(effect)).toString("base64url")}`,
      );
      await editor.goTo(frame);
    },

    async choose(button, name, contents, mimeType = "application/json") {
      const [chooser] = await Promise.all([editor.page.waitForEvent("filechooser"), editor.click(button)]);
      await chooser.setFiles({ name, mimeType, buffer: Buffer.from(contents) });
    },

    drop: (selector, ...file) => editor.dropAll(selector, [file]),

    /** Each file is a name, its contents and its type. */
    async dropAll(selector, files) {
      const dataTransfer = await editor.page.evaluateHandle(
        (all) => {
          const transfer = new DataTransfer();
          for (const [bytes, ...rest] of all) transfer.items.add(new File([new Uint8Array(bytes)], ...rest));
          return transfer;
        },
        files.map(([name, contents, type = ""]) => [[...Buffer.from(contents)], name, { type }]),
      );
      await editor.page.dispatchEvent(selector, "drop", { dataTransfer });
    },

    /** In tens of frames. */
    async goTo(frame) {
      await editor.page.getByRole("slider", { name: "Playhead" }).focus();
      for (const key of ["PageUp", "Home", ...Array(frame / 10).fill("PageUp")])
        await editor.page.keyboard.press(key);
    },

    button: (name) => editor.page.getByRole("button", { name, exact: true }),
    click: (name) => editor.button(name).click(),
    tab: (name) => editor.page.getByRole("tab", { name, exact: true }).click(),
    input: (name) => editor.page.getByRole("textbox", { name, exact: true }),
    readout: async (name) =>
      Number((await editor.page.locator(`[data-readout=${name}]`).allTextContents())[0] ?? 0),

    async menu(button, item) {
      await editor.click(button);
      await editor.page.getByRole("menuitem", { name: item, exact: true }).click();
    },

    async type(name, text) {
      await editor.input(name).fill(text);
      await editor.page.keyboard.press("Enter");
    },

    /** The middle of an element, or the point on which a handle stands. */
    placeOf: (locator) =>
      locator.evaluate((element) => {
        const { x, y, width, height } = element.getBoundingClientRect();
        const matrix = element instanceof SVGGElement && element.getScreenCTM();
        return matrix ? [matrix.e, matrix.f] : [x + width / 2, y + height / 2];
      }),

    async drag(from, dx, dy) {
      const { mouse } = editor.page;
      const [x, y] = Array.isArray(from)
        ? from
        : await editor.placeOf(typeof from === "string" ? editor.button(from) : from);
      await mouse.move(x, y);
      await mouse.down();
      await mouse.move(x + dx, y + dy, { steps: 3 });
      await mouse.up();
    },

    async download(button) {
      const [download] = await Promise.all([editor.page.waitForEvent("download"), editor.click(button)]);
      return readFileSync(await download.path());
    },

    warnsOnLeaving: () =>
      editor.page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true }))),
    /** Settles once the draft is written. */
    isKept: () => until(editor.warnsOnLeaving).toBe(false),

    saved: async () => JSON.parse(String(await editor.download("Save"))),

    /** Of the viewport as it is next drawn, or of a PNG: the lit pixels' number, mean place and mean colour. */
    async look(png) {
      const style = ".picture > :not(canvas) { visibility: hidden }";
      const clip = png ? undefined : await editor.page.locator(".picture canvas").boundingBox();
      if (!png)
        await editor.page.evaluate(
          () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
        );
      const bytes = png ?? (await editor.page.screenshot({ clip, style }));
      const seen = await editor.page.evaluate(async (base64) => {
        const bitmap = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob());
        const { width, height } = bitmap;
        const canvas = new OffscreenCanvas(width, height).getContext("2d");
        canvas.drawImage(bitmap, 0, 0);
        const { data } = canvas.getImageData(0, 0, width, height);
        const sum = { count: 0, x: 0, y: 0, red: 0, green: 0 };
        for (let at = 0; at < data.length; at += 4) {
          if (data[at] + data[at + 1] < 120) continue;
          sum.count++;
          sum.x += ((at / 4) % width) + 0.5 - width / 2;
          sum.y += height / 2 - Math.floor(at / 4 / width) - 0.5;
          sum.red += data[at];
          sum.green += data[at + 1];
        }
        const mean = (total) => Math.round(total / sum.count) + 0;
        return {
          width,
          height,
          count: sum.count,
          x: mean(sum.x),
          y: mean(sum.y),
          red: mean(sum.red),
          green: mean(sum.green),
        };
      }, bytes.toString("base64"));
      return { ...seen, bytes };
    },
  };

  // The tests share a page, since a new one compiles the editor and its kernel again.
  beforeAll(async () => {
    // Within the project, where the package finds its dependencies.
    editor.folder = mkdtempSync(resolve("build/editor-"));
    cpSync("package.json", join(editor.folder, "package.json"));
    cpSync(inject("dist"), join(editor.folder, "dist"), { recursive: true });
    editor.address = await editor.serve();
    const { executablePath, args } = launchOptions(findBrowser());
    // On the software GPU, painting the panels costs several times what the viewport does.
    const plain = ["--disable-gpu-compositing", "--disable-gpu-rasterization"];
    browser = await chromium.launch({
      executablePath,
      args: [...args.filter((each) => !/vulkan|webgpu/i.test(each)), ...plain],
    });
    context = await browser.newContext({ viewport: WINDOW });
    context.setDefaultTimeout(15_000);
    context.on("weberror", (failure) => errors.push(failure.error().message));
    context.on("console", (message) => {
      if (message.type() === "error" && !EXPECTED.test(message.text())) errors.push(message.text());
    });
    editor.page = await context.newPage();
  });

  afterEach(async () => {
    const { page } = editor;
    page.removeAllListeners("dialog");
    for (const other of context.pages()) if (other !== page) await other.close();
    await page.unrouteAll();
    await page.setViewportSize(WINDOW);
    await editor.forget();
    for (const address of commands.keys()) if (address !== editor.address) await editor.stop(address);
    rmSync(join(editor.folder, "state"), { recursive: true, force: true });
    expect(errors.splice(0)).toEqual([]);
  });

  afterAll(async () => {
    await browser?.close();
    for (const command of commands.values()) command.kill();
    rmSync(editor.folder, { recursive: true, force: true });
  });

  return editor;
}
