// Files, drafts and links: whatever happens, the editor loses no work.
import { spawnSync } from "node:child_process";
import { chmodSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { inflateRawSync } from "node:zlib";
import { encode } from "fast-png";
import { describe, expect, test } from "vitest";
import { findBrowser } from "../../scripts/browser.js";
import { DESIGNER } from "../import/made-up.js";
import FILE_DRAFT from "./drafts/version-1-of-a-file.js";
import FIRST_DRAFT from "./drafts/version-1.js";
import { until, useEditor } from "./driver.js";

const text = (life) => `{\n\t"life":  ${life},\n\t"size": 1.0\n}`;
const GREEN = Buffer.from(encode({ width: 1, height: 1, data: Uint8Array.of(0, 255, 0, 255) }));
const GREEN_URL = `data:image/png;base64,${GREEN.toString("base64")}`;
/** Runs a command with mounts of its own, where the system lets a user do so. */
const PRIVATE = ["unshare", "--user", "--map-root-user", "--mount"];
const canMount =
  spawnSync(PRIVATE[0], [...PRIVATE.slice(1), "mount", "-t", "tmpfs", "none", "build"]).status === 0;

describe.skipIf(!findBrowser())("the editor's files", () => {
  const editor = useEditor();
  const { button, click, drop, goTo, input, isKept, look, tab, type, warnsOnLeaving } = editor;
  const press = (key) => editor.page.keyboard.press(key);
  const notices = () => editor.page.locator(".notices").textContent();
  const dialog = () => editor.page.getByRole("dialog").textContent();
  const title = () => editor.page.title();
  const life = () => input("Life").inputValue();
  const json = () => input("The effect as JSON");
  /** A playing viewport would only take time. */
  const pause = () => editor.page.getByRole("slider", { name: "Playhead" }).press("PageUp");
  const visit = (address) => editor.page.goto(address).then(pause);
  const reload = () => editor.page.reload().then(pause);

  let file;
  const onDisk = () => readFileSync(file, "utf8");
  /** As another program does, after which the user comes back to the editor. */
  async function write(contents) {
    if (contents === undefined) rmSync(file);
    else writeFileSync(file, contents);
    await editor.page.evaluate(() => dispatchEvent(new Event("focus")));
  }

  /** Serves the first of some files in a new folder. */
  function serve(files) {
    const folder = mkdtempSync(join(editor.folder, "work-"));
    for (const [name, contents] of Object.entries(files)) writeFileSync(join(folder, name), contents);
    file = join(folder, Object.keys(files)[0]);
    return editor.serve(file);
  }

  async function plant(address, { key, value, ...place }, entries = [[key, value]]) {
    await editor.page.goto(`${address}blank`);
    const fill = async ({ database, databaseVersion, store, drafts }) => {
      const request = indexedDB.open(database, databaseVersion);
      request.onupgradeneeded = () => {
        const made = request.result.createObjectStore(store);
        for (const [name, draft] of drafts) made.put(draft, name);
      };
      await new Promise((done) => (request.onsuccess = done));
      request.result.close();
    };
    await editor.page.evaluate(fill, { ...place, drafts: entries });
    await visit(address);
  }

  async function shared() {
    const link = await input("Link").inputValue();
    return String(inflateRawSync(Buffer.from(link.split("#effect=")[1], "base64url")));
  }

  test("a draft that version 1 kept opens whole", async () => {
    const { origin, text } = FIRST_DRAFT.value;
    await plant(editor.address, FIRST_DRAFT);
    await goTo(30);
    expect(await title()).toBe("• squares.json · Sparkdrift editor");
    expect(await notices()).toContain('unknown name "pwoer"');
    // The last good effect: 20 × 20 pixels of the green picture, and none of the hidden layer.
    await until(look).toMatchObject({ count: 400, red: 0, green: 255 });
    await click("Save");
    expect(String(await editor.download("Save anyway"))).toBe(text);
    await tab("JSON");
    await json().fill(origin.text);
    expect(await editor.download("Save")).toEqual(Buffer.from(origin.bytes));
  });

  test("a file's draft is offered by each later run on any port, with its undo, from version 1 on", async () => {
    let address = await serve({ "fire.json": FILE_DRAFT.value.saved });
    await plant(address, FILE_DRAFT);
    await click("Restore");
    await type("Life", "4");
    await type("Life", "5");
    await press("Control+z");
    await isKept();
    await reload();
    await click("Redo");
    expect([await life(), await notices()]).toEqual(["5", ""]);
    await isKept();

    await editor.stop(address);
    await until(notices).toContain("sparkdrift edit has stopped");
    expect(await warnsOnLeaving()).toBe(true);
    await click("Save");
    await until(notices).toContain("fire.json was not saved");
    await type("Life", "6");
    const edited = (seconds) => FILE_DRAFT.value.text.replace("3", seconds);
    expect(String(await editor.download("Download"))).toBe(edited(6));
    expect(await warnsOnLeaving()).toBe(false);

    // This port has since served many other files.
    const other = { ...FILE_DRAFT.value, scope: "other", time: Date.now() };
    const others = Array.from({ length: 30 }, (_, at) => [String(at), { ...other, text: edited(at) }]);
    await plant((address = await editor.serve(file)), FILE_DRAFT, others);
    expect([await life(), await notices()]).toEqual(["3", expect.stringContaining("has unsaved edits")]);
    await click("Restore");
    expect([await life(), onDisk()]).toEqual(["5", FILE_DRAFT.value.saved]);
    await click("Undo");
    await drop(".overlay", "glanced-at.json", text(9));
    await until(life).toBe("9");
    await click("Undo");
    await click("Save");
    await until(onDisk).toBe(edited(4));
    // Nothing is left to offer.
    await until(async () => (await fetch(`${address}drafts`)).json()).toEqual([]);

    // To open another file's draft here does not take it from that file.
    const openRecent = async () => {
      await click("Open");
      await editor.page.getByRole("group", { name: "Recent work" }).getByRole("button").nth(9).click();
      await isKept();
    };
    await openRecent();
    const taken = await life();
    await type("Life", "99");
    await isKept();
    await openRecent();
    expect(await life()).toBe(taken);
  });

  test("saving writes the file, and no change on disk is missed or taken for another", async () => {
    await visit(await serve({ "fire.json": text(1) }));
    const { ino } = statSync(file);
    await click("Save");
    await until(notices).toContain("Saved fire.json");
    expect(statSync(file).ino).toBe(ino);
    await input("Life").fill("2");
    await press("Control+s");
    await until(onDisk).toBe(text(2));
    writeFileSync(file, text(3));
    await until(life).toBe("3");

    await type("Life", "4");
    writeFileSync(file, text(5));
    await click("Save");
    expect(await dialog()).toContain("has changed on disk");
    await reload();
    expect([await life(), onDisk()]).toEqual(["4", text(5)]);
    await press("Control+z");
    expect([await life(), await title()]).toEqual(["3", "• fire.json · Sparkdrift editor"]);
    await press("Control+y");
    await click("Overwrite");
    await until(onDisk).toBe(text(4));
    await write(text(5));
    await until(life).toBe("5");

    await write("");
    await until(notices).toContain("fire.json is now empty on disk");
    expect([await life(), await title()]).toEqual(["5", "• fire.json · Sparkdrift editor"]);
    await write(text(6));
    await until(life).toBe("6");
    expect(await notices()).not.toContain("empty");
    await write(undefined);
    await until(notices).toContain("no longer on disk");
    await click("Save");
    await until(notices).toContain("Saved");
    expect(onDisk()).toBe(text(6));
  });

  test("a merge conflict is named and can be mended, and nothing broken is saved or shared unasked", async () => {
    const merged = `<<<<<<< HEAD\n${text(1)}\n=======\n${text(2)}\n>>>>>>> theirs\n`;
    await visit(await serve({ "fire.json": merged }));
    expect(await notices()).toContain("merge conflict's marker on line 1");
    await drop(".overlay", "green.png", GREEN, "image/png");
    await until(notices).toContain("The picture cannot be used");
    await tab("JSON");
    const good = (rate) => `// Embers\n{\n  "emit": { "rate": ${rate} }, // a second\n}`;
    await json().fill(good(5));
    await click("Save");
    await until(onDisk).toBe(good(5));

    await editor.page.locator(".tabs > button").first().click();
    await type("Emit rate", "sine(time)");
    await click("Save");
    expect(await dialog()).toMatch(/emit\.rate.*"sine"/);
    await press("Enter");
    await click("Share");
    await click("Share the last good effect");
    expect(JSON.parse(await shared())).toEqual({ emit: { rate: 5 } });
    await press("Escape");
    await drop(".overlay", "package.json", '{ "name": "game", "scripts": {} }');
    await until(notices).toContain("scripts");
    await click("Save");
    expect(await dialog()).toMatch(/scripts.*opened as package.json/);
    await click("Cancel");
    expect(onDisk()).toBe(good(5));
    await click("Undo");
    await click("Save");
    await click("Save anyway");
    await until(onDisk).toBe(good('"sine(time)"'));
    await write(good(6));
    await until(notices).not.toContain("sine");
    await click("Undo");
    await click("Save");
    expect(await dialog()).toContain('"sine"');
    await click("Cancel");

    await drop(".overlay", "other.json", text(7));
    await until(life).toBe("7");
    await click("Save");
    await click("Replace");
    await until(onDisk).toBe(text(7));
  });

  test("a link holds the pictures beside the file, and a read-only file is left whole", async () => {
    const effect = (green) =>
      `{ "sprite": { "texture": "${green}" }, /* wake */ "trail": { "texture": "gone.png" }, "life": 1, "render": { "dissolve": { "texture": "🎉" } } }`;
    await visit(await serve({ "fire.json": effect("green.png"), "green.png": GREEN }));
    await click("Share");
    expect(await shared()).toBe(effect(GREEN_URL));
    expect(await dialog()).toMatch(/do not hold them.*"gone.png" cannot be loaded/);
    expect(await dialog()).not.toContain("🎉");
    await press("Escape");
    await until(notices).toContain("A texture is missing");
    await drop(".overlay", "gone.png", GREEN, "image/png");
    await until(notices).toBe("");
    await click("Undo");

    chmodSync(file, 0o444);
    await type("Life", "2");
    await click("Save");
    await until(notices).toContain(`Cannot write ${file}: it is read-only.`);
    expect([onDisk(), await title()]).toEqual([effect("green.png"), "• fire.json · Sparkdrift editor"]);
    expect(String(await editor.download("Download a copy"))).toBe(effect("green.png").replace("1", "2"));
  });

  test.skipIf(!canMount)("a save onto a full disk says so, and leaves both versions whole", async () => {
    const folder = mkdtempSync(join(editor.folder, "work-"));
    // The disk has room for the old file and a part of the new.
    const script = `mount -t tmpfs -o size=64k none "$0" && echo '{"life":1}' > "$0/fire.json" && exec "$@"`;
    const address = await editor.serveWithin(
      [...PRIVATE, "sh", "-c", script, folder],
      join(folder, "fire.json"),
    );
    const disk = `/proc/${editor.processOf(address).pid}/root${folder}`;
    await visit(address);
    await tab("JSON");
    const large = JSON.stringify({ life: 2, meta: { notes: "x".repeat(70_000) } });
    await json().fill(large);
    await click("Save");
    await until(notices).toContain("fire.json: the disk is full.");
    expect([readdirSync(disk), readFileSync(`${disk}/fire.json`, "utf8")]).toEqual([
      ["fire.json"],
      '{"life":1}\n',
    ]);
    expect(String(await editor.download("Download a copy"))).toBe(large);
  });

  test("another tool's file takes the picture beside it, and is never written over", async () => {
    const keys = Object.entries(DESIGNER).map(([key, value]) => `<key>${key}</key><real>${value}</real>`);
    const plist = `<plist><dict>${keys.join("")}<key>textureFileName</key><string>art\\a #1.png</string></dict></plist>`;
    await visit(await serve({ "x.plist": `<<<<<<< HEAD\n${plist}`, "a #1.png": GREEN }));
    expect(await notices()).toContain("merge conflict");
    await write(plist);
    await until(notices).not.toContain("merge conflict");
    await pause();
    expect((await editor.saved()).sprite.texture).toBe(GREEN_URL);
    await until(notices).toContain("stays as it is");
    expect(onDisk()).toBe(plist);

    const particles = {
      number: { value: 3, density: { enable: false } },
      color: { value: "#00ff00" },
      opacity: { value: 1 },
      size: { value: 12, random: false },
      line_linked: { enable: false },
    };
    const config = `// From the page\n${JSON.stringify({ particles })}`;
    await write(config);
    await until(() => editor.readout("count")).toBe(3);
    await pause();
    expect((await look()).red).toBe(0);
    expect((await editor.saved()).dimensions).toBe(2);
    expect(onDisk()).toBe(config);
  });

  test("opened files keep their bytes, two at once ask, and old notices leave the viewport", async () => {
    const bytes = Buffer.from('\uFEFF{ "size" :1.50,\r\n\t"name":"火" }', "utf16le");
    await editor.page.goto(editor.address);
    await editor.choose("Open a file", "test.json", bytes);
    await editor.page.getByText("test.json").waitFor();
    await pause();
    for (const name of ["Look", "Render", "Custom", "Effect", "JSON"]) await tab(name);
    expect(await editor.download("Save")).toEqual(bytes);
    const pixi = {
      lifetime: { min: 1, max: 1 },
      frequency: 0.1,
      pos: { x: 0, y: 0 },
      behaviors: [{ type: "unheardOf", config: {} }],
    };
    await editor.dropAll(".overlay", [
      ["first.json", text(1)],
      ["floor.glb", ""],
      ["pixi.json", JSON.stringify(pixi)],
    ]);
    expect(await dialog()).toMatch(/first\.json.*floor\.glb/);
    await click("pixi.json");
    await until(notices).toContain("unheardOf");
    await pause();
    expect((await editor.saved()).dimensions).toBe(2);
    await drop(".overlay", "notes.txt", "hello");
    await until(notices).toContain("notes.txt cannot be opened");
    await json().fill('{ "life": 2 }');
    expect((await notices()).trim()).toBe("1 notice");
    await click("1 notice");
    expect(await notices()).toContain("unheardOf");
    await isKept();
    await reload();
    for (let step = 0; step < 2; step++) await click("Undo");
    expect(await notices()).toBe("");
    expect(await editor.download("Save")).toEqual(bytes);
    await editor.page.setViewportSize({ width: 900, height: 600 });
    const overflowing = (all) =>
      all.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.textContent);
    expect(await editor.page.locator("html, .toolbar, [role=toolbar]").evaluateAll(overflowing)).toEqual([]);
    await editor.page.locator(".tabs > button").first().click();
    await tab("Look");
    await click("Sprite texture");
    const { y, height } = await editor.page.getByRole("dialog").boundingBox();
    expect([y >= 0, y + height <= 600]).toEqual([true, true]);
    await editor.page.setViewportSize({ width: 600, height: 600 });
    const box = await button("Save").boundingBox();
    expect(box.x + box.width).toBeLessThanOrEqual(600);
  });
});
