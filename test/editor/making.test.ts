import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { decode, encode } from "fast-png";
import { BoxGeometry, PlaneGeometry } from "three";
import { build } from "vite";
import { describe, expect, test } from "vitest";
import { findBrowser } from "../../scripts/browser.js";
import { until, useEditor } from "./driver.js";
import { glbOf, gltfOf } from "./models.js";

/** With this, a unit is a pixel and the origin is the viewport's centre. */
const FLAT = { dimensions: 2, meta: { camera: "2d" } };
/** One square, 20 pixels wide, that stands still. */
const SQUARE = { emit: { bursts: [{ count: 1 }] }, life: 3, size: 20, sprite: { texture: "square" } };

/** A picture whose grey is a function of x. */
function png(width, greyAt) {
  const data = Uint8Array.from({ length: 4 * width * width }, (_, at) =>
    at % 4 === 3 ? 255 : greyAt((at >> 2) % width),
  );
  return encode({ width, height: width, data });
}

/** Within a share of the value. */
const near = (value, share) =>
  expect.toSatisfy((found) => Math.abs(found - value) <= share * Math.abs(value), `near ${value}`);

describe.skipIf(!findBrowser())("making an effect in the editor", { timeout: 90_000 }, () => {
  const editor = useEditor();
  const { button, click, drag, drop, goTo, input, look, menu, open, readout, saved, tab, type } = editor;
  const press = (key) => editor.page.keyboard.press(key);
  const notices = () => editor.page.locator(".notices").textContent();
  const select = (name, label) =>
    editor.page.getByRole("combobox", { name, exact: true }).selectOption({ label });
  const problems = () => editor.page.locator(".problem, .notice.error, input.raw").count();

  test("a double click on Remove removes one force", async () => {
    await open({
      ...FLAT,
      ...SQUARE,
      behaviors: [{ type: "drag" }, { type: "gravity" }, { type: "wander" }],
    });
    await tab("Forces");
    await editor.page.locator(".card > header > :last-child").first().dblclick({ delay: 30 });
    expect((await saved()).behaviors.map(({ type }) => type)).toEqual(["gravity", "wander"]);
  });

  test("a double click renames the layer under it, and a layer of one burst can be delayed", async () => {
    const behaviors = [{ type: "drag" }, { type: "wander", strength: 0 }, { type: "gravity", y: 0 }];
    const layers = [
      { ...SQUARE, name: "top", duration: 1, behaviors },
      { ...SQUARE, name: "low", behaviors },
    ];
    await open({ ...FLAT, layers });
    await editor.page.locator(".layer .name").last().dblclick({ delay: 30 });
    await press("Backspace");
    await editor.page.keyboard.type("late\n");
    await type("Timeline length", "4");
    const second = (await editor.page.locator(".spans").first().boundingBox()).width / 4;
    await drag("late delay", second, 0);
    await until(() => readout("count")).toBe(1);
    await drag("top burst 1", 2 * second, 0);
    await goTo(70);
    await until(() => readout("count")).toBe(2);
    expect((await saved()).layers).toEqual([
      { ...layers[0], emit: { bursts: [{ count: 1, time: 0.99 }] } },
      { ...layers[1], name: "late", delay: 1 },
    ]);
    await type("Duration", "0.5");
    expect(await notices()).toContain("the burst never fires");
  });

  test("a range's box takes a range or an expression, and Loop and a new sub-emitter work at once", async () => {
    await open({ ...FLAT, ...SQUARE, life: [1, 2] }, 40);
    await type("Life to", "3..4");
    expect([await input("Life from").inputValue(), await input("Life to").inputValue()]).toEqual(["3", "4"]);
    await type("Life from", "0.5 + sin(time)");
    await until(() => readout("count")).toBe(0);
    await type("Life", "0.5..0.6");
    await type("Delay", "1..2");
    expect(await input("Delay").getAttribute("class")).toBeNull();
    await type("Delay", "");
    await editor.page.getByRole("switch", { name: "Loop" }).click();
    await click("Add to Sub emitters");
    await until(() => readout("count")).toBe(6);
    expect(await problems()).toBe(0);
    expect((await saved()).layers).toMatchObject([
      { life: [0.5, 0.6], loop: true, duration: 2 },
      { name: "burst" },
    ]);
  });

  test("a new picture leaves the old sheet's frames behind, and materials are made by eye", async () => {
    const sheet = `data:image/png;base64,${Buffer.from(png(64, () => 255)).toString("base64")}`;
    const frames = [0, 32].map((x) => ({ x, y: 0, width: 32, height: 32 }));
    await open(
      { ...FLAT, ...SQUARE, size: 100, life: 2, sprite: { texture: sheet, frames, startFrame: 1, fps: 0 } },
      60,
    );
    await drop(
      ".overlay",
      "half.png",
      png(32, (x) => (x < 16 ? 255 : 0)),
      "image/png",
    );
    await until(look).toMatchObject({ count: near(5000, 0.05), x: near(-25, 0.12) });
    // Half a width a second, for a second.
    await menu("Add to Layer 1", "Scroll");
    await type("Scroll x", "0.5");
    expect(await look()).toMatchObject({ count: near(5000, 0.08), x: near(25, 0.12) });
    await click("Add Gradient");
    expect(await look()).toMatchObject({
      red: near(255, 0.03),
      green: expect.toSatisfy((green) => green > 0xb4 && green <= 0xf6),
    });
    for (let keys = 4; keys < 17; keys++) await button(`Gradient key ${(keys % 3) + 1}`).press("Enter");
    expect(await editor.page.getByRole("button", { name: /^Gradient key \d+$/ }).count()).toBe(16);
    await type("New name in Textures", "mask");
    await click("Add to On pixel");
    await input("On pixel 1").fill("g = 0 * sample(mask, u, v).r");
    const whole = await look();
    expect(whole.green).toBe(0);
    // Half way through its life, the half of the noise that is below 0.5 is gone.
    await click("Dissolve");
    await until(async () => (await look()).count).toEqual(near(whole.count / 2, 0.35));
    expect(await problems()).toBe(0);
  });

  test("a dropped model is a collider that is seen, and nothing that it names is fetched", async () => {
    const requests = [];
    const listen = (request) => requests.push(request.url());
    await open({ ...FLAT, ...SQUARE, dimensions: 3, velocity: { y: -100 } }, 120);
    editor.page.on("request", listen);
    const floor = new BoxGeometry(200, 20, 20);
    const images = [{ uri: `${editor.address}named.png` }];
    const textured = { images, textures: [{ source: 0 }], materials: [{ emissiveTexture: { index: 0 } }] };
    const { text, bin } = gltfOf(floor, { uri: `${editor.address}named%20floor.bin` });
    for (const [name, contents, error] of [
      ["floor.gltf", text, 'Its triangles are in "named floor.bin"'],
      [
        "draco.glb",
        glbOf(floor, { extensionsUsed: ["KHR_draco_mesh_compression"] }),
        "compressed with Draco",
      ],
      ["cut.glb", glbOf(floor).subarray(0, 90), "not a whole glTF 2 model"],
      [
        "many.glb",
        glbOf(new PlaneGeometry(1, 1, 20, 20), {
          scenes: [{ nodes: [...Array(63).keys()] }],
          nodes: Array(63).fill({ mesh: 0 }),
        }),
        "It has 50,400 triangles",
      ],
    ]) {
      await drop(".overlay", name, contents);
      await until(notices).toContain(error);
    }
    // It meets the top of the box at y = -90 after 0.9 s, and comes back at half its speed for 1.1 s.
    await drop(".overlay", "floor.glb", glbOf(floor, { node: { translation: [0, -100, 0] }, ...textured }));
    await editor.page.getByText("12 triangles").waitFor();
    await until(look).toMatchObject({
      count: near(200 * 20 + 400, 0.01),
      y: near((-100 * 10 - 35) / 11, 0.02),
    });
    await click("Handles");
    expect(await look()).toMatchObject({ count: near(400, 0.11), y: -90 + 55 });
    await editor.dropAll("[data-label=Model]", [
      ["floor.gltf", text],
      ["named floor.bin", bin],
    ]);
    // The box is now about the particle, which cannot leave it.
    await until(async () => Math.abs((await look()).y)).toBeLessThanOrEqual(10);
    await type("Collider shape extent", "100");
    const { shape } = (await saved()).behaviors[0];
    expect([shape.positions.length, Math.max(...shape.positions)]).toEqual([3 * 8, 50]);
    editor.page.off("request", listen);
    expect(requests.filter((url) => url.includes("named"))).toEqual([]);
  });

  test("a layer's overdraw is the area of its quads over the view's", async () => {
    const big = { ...SQUARE, life: 0.2, size: 200 };
    await open(
      {
        ...FLAT,
        layers: [
          {
            ...big,
            name: "three",
            emit: { bursts: [{ count: 3 }] },
            alpha: 0.1,
            subEmitters: [{ on: "death", layer: "children", count: 2 }],
          },
          { ...big, name: "children", size: 300, sprite: {} },
          { ...big, name: "glow", size: 5000, render: { blend: "glow" } },
        ],
      },
      0,
    );
    const { width, height } = await look();
    await click("Cost");
    const cell = async (name) =>
      parseFloat(await editor.page.getByLabel(name, { exact: true }).textContent());
    await until(() => cell("glow overdraw")).toBe(2);
    // A quad is a pixel wider than its particle, for its soft edge.
    expect(await cell("three overdraw")).toBeCloseTo((3 * 201 ** 2) / (width * height), 1.7);
    expect(await cell("children overdraw")).toBeCloseTo((6 * 301 ** 2) / (width * height), 1.7);
    expect([await cell("three particles"), await cell("children particles")]).toEqual([3, 6]);
    expect(await cell("glow draw")).toBeGreaterThan(0);
    expect(await cell("glow update")).toBeGreaterThanOrEqual(0);
  });

  test("the view, the pointer, links and text play as on a page, against a sky and a figure", async () => {
    await open({ ...FLAT, ...SQUARE, emit: { bursts: [{ count: 150 }] }, size: 4, life: 9 });
    await select("Shape type", "View");
    const spread = await look();
    expect(spread.count).toEqual(near(150 * 16, 0.5));
    await tab("Render");
    await click("Add Links");
    expect((await look()).count).toBeGreaterThan(1.2 * spread.count);
    await menu("Links options", "Remove");
    await tab("Emit");
    await select("Shape type", "Text");
    await input("Shape text").fill("H");
    await type("Shape size", "40");
    expect(await look()).toMatchObject({
      count: expect.toSatisfy((count) => count > 400 && count < 44 * 60),
    });
    await select("Shape type", "Point");
    await menu("Add to Layer 1", "Pointer");
    const [x, y] = await editor.placeOf(editor.page.getByRole("application"));
    await editor.page.mouse.move(x + 30, y);
    await editor.page.getByRole("menu").waitFor({ state: "detached" });
    await press("Space");
    await until(async () =>
      parseInt((await editor.page.getByLabel("Time", { exact: true }).textContent()).split("frame")[1]),
    ).toBeGreaterThan(45);
    await press("Space");
    await editor.page.mouse.move(0, 0);
    // The pointer's way is kept, so a replay has it too.
    await goTo(40);
    expect(await look()).toMatchObject({ x: expect.toSatisfy((left) => left < -10), y: 0 });
    expect(await problems()).toBe(0);

    await click("Figure for scale");
    await type("Figure height", "150");
    expect((await editor.page.locator(".figure path").boundingBox()).height).toBeCloseTo(150, 0);
    await click("Background");
    await click("Sky");
    await press("Escape");
    const { data, channels } = decode((await look()).bytes);
    const [top, bottom] = [data.subarray(0, 3), data.subarray(-channels, data.length - channels + 3)];
    expect([top[2] - top[0] > 100, bottom.every((byte) => byte > 200)]).toEqual([true, true]);
  });

  test("each snippet runs as it is copied, and shows what a panned and zoomed viewport does", async () => {
    const { page } = editor;
    const name = '</script><!-- "`${1}';
    await open({ ...FLAT, ...SQUARE, name, life: "forever", shape: { position: { x: 100, y: 50 } } });
    const effect = await editor.download("Save");
    await drag([400, 480], -130, 70);
    await page.getByRole("application").press("+");
    const { width, height, x, y } = await look();
    expect([x, y]).toEqual([1.2 * -30, 1.2 * -20]);
    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await click("Code");
    const forms = await page.getByRole("dialog").getByRole("tab").allTextContents();
    expect(forms).toHaveLength(7);
    const size = `width: ${width}px; height: ${height}px`;
    let file;
    for (const form of forms) {
      await tab(form);
      await click("Copy the code");
      await button("Copied").waitFor();
      let code = await page.evaluate(() => navigator.clipboard.readText());
      if (code.includes("export default")) {
        writeFileSync(join(editor.folder, `${form}.jsx`), code);
        code = `import { createElement } from "react"; import { createRoot } from "react-dom/client"; import Effect from "./${form}.jsx";
          createRoot(document.querySelector("#effect")).render(createElement(Effect));`;
      }
      if (form === "HTML") [, file] = /src="(.*?)"/.exec(code);
      const canvas = code.includes('querySelector("canvas")') ? `<canvas style="${size}"></canvas>` : "";
      const body =
        form === "HTML" ? `${code}</div>` : `${canvas}</div><script type="module">${code}</script>`;
      writeFileSync(
        join(editor.folder, `${form}.html`),
        `<link rel="icon" href="data:,"><body style="background: #000; margin: 0"><div id="effect" style="${size}">${body}`,
      );
    }
    const outDir = join(editor.folder, "dist/editor/snippets");
    const rolldownOptions = { input: forms.map((form) => join(editor.folder, `${form}.html`)) };
    await build({
      configFile: false,
      root: editor.folder,
      base: "./",
      logLevel: "error",
      build: { outDir, minify: false, rolldownOptions },
    });
    await page.route(`**/snippets/${file}`, (route) => route.fulfill({ body: effect }));
    for (const form of forms) {
      await page.goto(`${editor.address}snippets/${form}.html`);
      const expected = form === "HTML" ? { x: 100, y: 50, count: 400 } : { x, y, count: near(24 ** 2, 0.1) };
      await until(async () => ({
        form,
        ...(await look(await page.screenshot({ clip: { x: 0, y: 0, width, height } }))),
        bytes: 0,
      })).toMatchObject({ form, ...expected });
    }
  });
});
