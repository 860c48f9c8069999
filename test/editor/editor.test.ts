import { once } from "node:events";
import { createServer } from "node:http";

import { createWorld } from "sparkdrift";
import { describe, expect, test } from "vitest";
import { findBrowser } from "../../scripts/browser.js";
import { until, useEditor } from "./driver.js";

/** With this, a unit is a pixel and the origin is the viewport's centre. */
const FLAT = { dimensions: 2, meta: { camera: "2d" } };
/** One square, 20 pixels wide, that flies right at a pixel a frame. */
const SQUARE = {
  emit: { bursts: [{ count: 1 }] },
  life: 3,
  size: 20,
  velocity: { x: 60 },
  sprite: { texture: "square" },
};
/** One green pixel. */
const GREEN = Buffer.from("R0lGODlhAQABAIAAAAD/AAAAACwAAAAAAQABAAACAkQBADs=", "base64");

describe.skipIf(!findBrowser())("the editor", { timeout: 90_000 }, () => {
  const editor = useEditor();
  const { button, click, drag, drop, goTo, input, look, menu, open, readout, saved, tab, type } = editor;
  const press = (key) => editor.page.keyboard.press(key);
  const notices = () => editor.page.locator(".notices").textContent();

  test("handles move and resize by pointer and keyboard, and a drag is one step of undo", async () => {
    const region = { type: "box", position: { x: -150, y: "100 + 0" }, size: { x: 80, y: 80 } };
    const collector = {
      type: "collector",
      shape: { type: "sphere", position: { x: 100, y: 100 }, radius: 30 },
    };
    const effect = { ...FLAT, ...SQUARE, behaviors: [collector, { type: "drag", region }] };
    await open(effect, 90);
    await drag("Collector position", -20, 100);
    await until(() => readout("collected")).toBe(1);
    await press("Control+z");
    await until(() => readout("collected")).toBe(0);
    expect(await saved()).toEqual(effect);
    await press("Control+Shift+z");
    await drag("Collector radius", -15, 7);
    await drag("Collector y", 25, -40);
    await button("Collector position").press("Shift+ArrowRight");
    await drag("Drag region position", 10, 30);
    await drag("Drag region size x", -10, 0);
    await drag("Emitter position", -50, 20);
    const { behaviors, shape } = await saved();
    expect(behaviors[0].shape).toEqual({ type: "sphere", position: { x: 120, y: 40 }, radius: 45 });
    expect(behaviors[1].region).toEqual({
      type: "box",
      position: { x: -140, y: "100 + 0" },
      size: { x: 100, y: 80 },
    });
    expect(shape).toEqual({ position: { x: -50, y: -20 } });
    await drag([400, 480], 30, -10);
    expect(await look()).toMatchObject({ x: 90 - 50 + 30, y: -20 + 10, count: 400 });
  });

  test("in 3D a handle stays under the pointer, on the particles, from any side", async () => {
    await open({ ...SQUARE, meta: { camera: "3d" }, size: 0.3, velocity: {} });
    await drag([400, 480], 110, 50);
    await drag("Emitter position", 120, -70);
    expect(await look()).toMatchObject({ x: 120, y: 70 });
    const before = (await saved()).shape.position;
    await drag("Emitter y", 0, -40);
    const after = (await saved()).shape.position;
    expect(after).toEqual({ ...before, y: expect.toSatisfy((y) => y > before.y + 0.5) });
  });

  test("an edit while paused shows the same moment, and stepping, scrubbing and playing agree", async () => {
    await open(
      {
        ...FLAT,
        emit: { rate: 60 },
        life: 2,
        speed: [40, 160],
        size: 9,
        behaviors: [{ type: "wander", strength: 50 }],
      },
      0,
    );
    await click("Play");
    await until(() => readout("count")).toBeGreaterThan(10);
    await click("Pause");
    const played = await look();
    await type("Life", "3");
    await type("Life", "2");
    expect((await look()).bytes.equals(played.bytes)).toBe(true);
    await click("Step forward");
    expect((await look()).bytes.equals(played.bytes)).toBe(false);
    await click("Step back");
    expect((await look()).bytes.equals(played.bytes)).toBe(true);
    const ruler = await editor.page.locator(".ruler").boundingBox();
    await drag([ruler.x + 20, ruler.y + 10], ruler.width / 2 - 20, 0);
    expect(await editor.page.getByLabel("Time", { exact: true }).textContent()).toContain("5.00 s");
    await drag("Layer 1 delay", ruler.width / 10, 0);
    expect((await saved()).delay).toBe(1);
  });

  test("carrying the emitter leaves a trail, which outlasts an edit and is no change to the file", async () => {
    await open({ ...FLAT, emit: { perDistance: 0.1 }, life: 30, size: 6 }, 0);
    await drag(await editor.placeOf(editor.page.getByRole("application")), 200, 0);
    await until(() => readout("count")).toBe(20);
    await click("Pause");
    expect(await editor.page.locator(".file").textContent()).not.toContain("Edited");
    await type("Emit per distance", "0.2");
    await until(() => readout("count")).toBe(40);
    expect((await look()).x).toBe(100);
  });

  test("layers are hidden, soloed, duplicated, renamed, reordered and added", async () => {
    await open({
      ...FLAT,
      layers: [
        { ...SQUARE, name: "right" },
        { ...SQUARE, name: "up", velocity: { y: 60 } },
      ],
    });
    await click("Hide right");
    expect(await look()).toMatchObject({ x: 0, y: 30 });
    await click("Solo right");
    expect(await look()).toMatchObject({ x: 30, y: 0 });
    await menu("More for up", "Duplicate");
    const names = editor.page.locator(".layer .name");
    await names.nth(2).dblclick();
    await type("Layer name", "copy");
    await drag(names.nth(2), 0, -56);
    await names.first().press("Alt+ArrowDown");
    await click("Add a layer");
    const { layers } = await saved();
    expect(layers.map(({ name }) => name)).toEqual(["right", "copy", "up", "sparks"]);
    expect(layers[2]).toEqual({ ...SQUARE, name: "up", velocity: { y: 60 } });
  });

  test("the inspector edits ranges, curves, gradients, params and textures", async () => {
    const looks = { size: { start: "wide", overLife: [1, 1] }, color: { overLife: ["#ffffff", "#ffffff"] } };
    await open({ ...FLAT, ...SQUARE, ...looks, params: { wide: { value: 20, min: 0, max: 40 } } }, 90);
    await drag(editor.page.getByRole("slider", { name: "wide" }), 300, 0);
    expect((await look()).count).toBe(40 * 40);
    await tab("Look");
    const plot = await editor.page
      .getByRole("group", { name: "Size over life" })
      .locator(".plot")
      .boundingBox();
    await drag([plot.x + plot.width / 2, plot.y], 0, plot.height / 2);
    await button("Color over life key 2").focus();
    await type("Color over life key color", "ff0000");
    expect(await look()).toMatchObject({
      red: 255,
      green: expect.closeTo(128, -0.7),
      count: expect.closeTo(400, -2),
    });
    await drop(".texture", "green.gif", GREEN, "image/gif");
    await until(async () => (await look()).red).toBe(0);
    await tab("Motion");
    await type("Spin", "-5..5");
    await drag(input("Speed"), 30, 0);
    expect(await saved()).toMatchObject({
      params: { wide: { value: 40 } },
      size: { overLife: [1, 0.5, 1] },
      color: { overLife: ["#ffffff", "#ff0000"] },
      sprite: { texture: `data:image/gif;base64,${GREEN.toString("base64")}` },
      spin: [-5, 5],
      speed: 1,
    });
  });

  const swatch = (name) =>
    button(`Pick ${name}`)
      .locator("i")
      .evaluate((i) => i.style.backgroundColor);
  const problems = () => editor.page.locator(".problem").allTextContents();

  test("CSS colours show in their swatches, keep their spelling, and can be typed and picked", async () => {
    const color = { start: "White", overLife: ["rgb(255 0 0)", "hsl(120, 100%, 50%)"] };
    const effect = { ...FLAT, ...SQUARE, params: { tint: "rgb(0 0 255 / 20%)" }, color };
    await open(effect, 90);
    expect(await look()).toMatchObject({ red: expect.closeTo(128, -0.7), green: expect.closeTo(128, -0.7) });
    await tab("Look");
    expect([await swatch("Color start"), await swatch("tint")]).toEqual([
      "rgb(255, 255, 255)",
      "rgba(0, 0, 255, 0.2)",
    ]);
    expect(await saved()).toEqual(effect);
    await type("tint", "gold");
    await button("Color over life key 1").press("Enter");
    await type("Color start", "lime");
    await click("Pick Color start");
    await editor.page.getByRole("slider", { name: "Alpha" }).press("ArrowLeft");
    await press("Escape");
    // The picker's step is 5%, and 0.95 · 255 is 0xf2.
    expect(await saved()).toMatchObject({
      params: { tint: "gold" },
      color: { start: "#00ff00f2", overLife: ["rgb(255 0 0)", "#808000", "hsl(120, 100%, 50%)"] },
    });
  });

  test("an expression that begins with a colour's name can be typed", async () => {
    await open({ ...FLAT, ...SQUARE, color: "t" });
    await tab("Look");
    await input("Color").press("End");
    await editor.page.keyboard.type("an * 2");
    expect((await saved()).color).toBe("tan * 2");
  });

  test("a vector param is edited by its components, stands for a vector, and outlasts a drag", async () => {
    const shape = { type: "box", position: "spot", size: "spot", rotation: "spot" };
    const effect = { ...FLAT, ...SQUARE, params: { spot: { x: 100 } }, shape };
    await open(effect);
    const place = () => editor.placeOf(button("Emitter position"));
    const [x, y] = await place();
    await type("spot y", "40");
    await until(place).toEqual([x, y - 40]);
    await drag("Emitter position", 30, 30);
    expect(await editor.page.getByRole("button", { name: /^Emitter (size|rotation|x|y)/ }).count()).toBe(0);
    await tab("Motion");
    await editor.click("Velocity options");
    await editor.page.getByRole("menu").getByText("Param").click();
    expect(await problems()).toEqual([]);
    expect(await saved()).toEqual({ ...effect, params: { spot: { x: 100, y: 40 } }, velocity: "spot" });
    await editor.page.getByRole("combobox", { name: "Velocity", exact: true }).fill("spto");
    await press("Enter");
    expect((await problems()).join()).toContain('Did you mean "spot"?');
  });

  test("params' names are shown, kept and typed in ranges, gradients, trails and brightness", async () => {
    const effect = {
      ...FLAT,
      ...SQUARE,
      params: { low: 10, high: 30, face: "red", wind: { x: 1 } },
      size: ["low", 25],
      color: { start: ["face", "white"], overLife: ["face", "blue"] },
      trail: { color: "face" },
    };
    await open(effect);
    await tab("Look");
    expect(await swatch("Color start from")).toBe("rgb(255, 0, 0)");
    expect(await editor.page.locator(".ramp i").getAttribute("style")).toMatch(
      /rgb\(255, 0, 0\).*rgb\(0, 0, 255\)/,
    );
    expect(await saved()).toEqual(effect);
    await type("Size to", "high");
    await editor.page.getByRole("combobox", { name: "Size from" }).fill("5");
    await press("Enter");
    await type("Color start to", "face");
    await button("Color over life key 1").press("Enter");
    await tab("Motion");
    await type("Spin", "wind.x..high");
    await tab("Render");
    await type("Render brightness", "low");
    expect(await input("Trail color").inputValue()).toBe("face");
    expect(await problems()).toEqual([]);
    expect(await saved()).toEqual({
      ...effect,
      size: [5, "high"],
      spin: ["wind.x", "high"],
      color: { start: ["face", "face"], overLife: ["face", "#800080", "blue"] },
      render: { brightness: "low" },
    });
  });

  test("a bad edit shows its error in place while the last good effect plays, through a reload too", async () => {
    await open({ ...FLAT, ...SQUARE });
    await tab("Look");
    await type("Size", "10 * pwoer");
    expect(await editor.page.locator("[data-path=size] .problem").textContent()).toContain(
      'unknown name "pwoer"',
    );
    expect(await editor.page.locator("[data-path=size] .cm-lintRange-error").textContent()).toBe("pwoer");
    expect((await look()).count).toBe(400);
    await editor.isKept();
    await editor.page.reload();
    await goTo(30);
    expect((await look()).count).toBe(400);
    await tab("JSON");
    const json = input("The effect as JSON");
    expect(await json.textContent()).toContain('"size":"10 * pwoer"');
    await json.fill('{"layers": [null, {"behaviors": [7, {"type": "constructor"}], "shape": [], "emit": 1}]');
    expect(await notices()).toContain("not valid JSON");
    await json.press("}");
    await editor.page.locator(".layer .name").last().click();
    for (const name of ["Layer 2", "Forces", "JSON"]) await tab(name);
    await json.fill(JSON.stringify({ ...FLAT, ...SQUARE, size: 10 }));
    expect((await look()).count).toBe(100);
  });

  test("a key with no effect is warned of until it has one, and a mesh's curves are kept", async () => {
    const render = { scale: { y: { start: [1, 2], overLife: [1, 0] } }, turn: { x: "t * 90" } };
    await open({ ...FLAT, ...SQUARE, render });
    await until(notices).toContain('render.scale: it does nothing unless render.mode is "mesh".');
    await tab("Render");
    expect((await saved()).render).toEqual(render);
    await tab("JSON");
    await input("The effect as JSON").fill(JSON.stringify({ ...FLAT, render: { ...render, mode: "mesh" } }));
    await until(notices).not.toContain("does nothing");
  });

  test("the view switches, and exports a picture and a sprite sheet", async () => {
    await open({ ...FLAT, ...SQUARE, render: { brightness: 4 } });
    const { bytes: _, ...picture } = await look();
    // The screen's density makes no difference to an export.
    await editor.page.evaluate(() => (window.devicePixelRatio = 5));
    await click("Export");
    expect(await look(await editor.download("Download"))).toMatchObject(picture);
    await editor.page.evaluate(() => (window.devicePixelRatio = 1));
    await click("Sprite sheet");
    for (const [name, text] of [
      ["Rows", "1"],
      ["Columns", "2"],
      ["Width", String(picture.width / 2)],
      ["Height", String(picture.width / 2)],
      ["To", "1"],
    ])
      await type(name, text);
    // Each square cell holds the viewport's width at half its size. They show 0.5 s and 1 s, so 15 and 30 pixels out.
    expect(await look(await editor.download("Download"))).toMatchObject({
      width: picture.width,
      count: expect.toSatisfy((count) => count >= 200 && count <= 2 * 11 ** 2),
      x: expect.closeTo(22.5, -0.1),
    });
    await click("Close");
    expect(await look()).toMatchObject(picture);
    await click("Bloom");
    expect((await look()).count).toBeGreaterThan(400);
    await click("Background");
    await click("White");
    await press("Escape");
    expect((await look()).count).toBe(picture.width * picture.height);
  });

  test("a link carries the effect, its text stays text, and no other site is asked until the user allows it", async () => {
    let requests = 0;
    const other = createServer(
      (_, response) =>
        void (requests++, response.writeHead(200, { "Access-Control-Allow-Origin": "*" }).end(GREEN)),
    );
    await once(other.listen(0, "127.0.0.1"), "listening");
    try {
      const site = `127.0.0.1:${other.address().port}`;
      const name = `<img id="planted" src="http://${site}/name">`;
      const effect = {
        ...FLAT,
        name,
        layers: [
          {
            ...SQUARE,
            name,
            sprite: { texture: `//${site}/a.gif` },
            trail: { texture: ` HTTP://${site}/b.gif` },
          },
        ],
      };
      await open(effect);
      for (const page of ["Render", "Look"]) await tab(page);
      expect((await look()).red).toBeGreaterThan(50);
      expect(await editor.page.locator(".layer .name").textContent()).toBe(name);
      expect([requests, await editor.page.locator("#planted").count()]).toEqual([0, 0]);
      await click("Load them");
      await until(async () => (await look()).red).toBeLessThan(10);
      await click("Share");
      await until(() => input("Link").inputValue()).toContain("#effect=");
      const link = await input("Link").inputValue();
      await editor.page.goto("about:blank");
      await editor.page.goto(link);
      expect(await saved()).toEqual(effect);
    } finally {
      other.close();
    }
  });

  test("a campfire's embers are pulled into a dragged collector, in the saved file too", async () => {
    await editor.page.goto(`${editor.address}?effect=campfire`);
    await goTo(60);
    await editor.page.locator(".layer .name", { hasText: "embers" }).click();
    await menu("Add to embers", "Collector with a pull");
    await drag("Collector position", -200, 20);
    const effect = await saved();
    const [attractor, collector] = effect.layers.find(({ name }) => name === "embers").behaviors.slice(-2);
    expect(collector.shape.position.x).toBeLessThan(-0.5);
    expect(attractor.position).toEqual(collector.shape.position);
    const emitter = (await createWorld()).play(effect, { seed: 1 });
    emitter.seek(1);
    expect(emitter.collected).toBeGreaterThan(20);
    await until(() => readout("collected")).toBe(emitter.collected);
  });
});
