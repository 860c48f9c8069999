import { existsSync } from "node:fs";
import * as effects from "sparkdrift/effects";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { PAGES } from "../../examples/gallery/pages.js";
import { snippet } from "../../examples/scene/snippet.js";
import { SCENES } from "../../examples/scenes/index.js";
import { findBrowser, launchBrowser } from "../../scripts/browser.js";
import { look, serveSite } from "./site.js";

const PATIENCE = { timeout: 40_000, interval: 30 };
const PHONE = { width: 320, height: 400 };
/** The share of a canvas under which it counts as blank. */
const BLANK = 0.002;

test("every ready effect has a scene, and every card a thumbnail", () => {
  const names = [...SCENES, ...PAGES].map(({ name }) => name);
  expect(names).toEqual(expect.arrayContaining(Object.keys(effects)));
  expect(new Set(names).size).toBe(names.length);
  const folderOf = (name) => (name in effects ? "src/editor" : "examples");
  expect(names.filter((name) => !existsSync(`${folderOf(name)}/thumbnails/${name}.webp`))).toEqual([]);
});

test("a ready effect's snippet imports it by its name", () => {
  for (const scene of SCENES.filter(({ isReady }) => isReady))
    expect(snippet({ scene, effect: scene.effect, params: {} })).toContain(`import { ${scene.name} }`);
});

describe.skipIf(!findBrowser())("the built site", { timeout: 120_000 }, () => {
  let site, browser, page;
  const errors = [];

  beforeAll(async () => {
    site = await serveSite();
    browser = await launchBrowser();
    page = await browser.newPage({
      viewport: PHONE,
      hasTouch: true,
      permissions: ["clipboard-read", "clipboard-write"],
    });
    page.setDefaultTimeout(60_000);
    await page.addInitScript(() => Object.defineProperty(navigator, "hardwareConcurrency", { value: 4 }));
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("request", (request) => {
      if (request.url().startsWith("http") && !request.url().startsWith(site.origin))
        errors.push(request.url());
    });
  }, 240_000);

  afterEach(async () => {
    await page.emulateMedia({ reducedMotion: "no-preference" });
    expect(errors.splice(0)).toEqual([]);
  });

  afterAll(async () => {
    await browser?.close();
    await site?.close();
  });

  const code = () => page.locator("#code").textContent();
  const particles = async () => Number((await page.locator("#particles").textContent()).replaceAll(",", ""));
  const overflow = () => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);

  async function open(name, reducedMotion = "no-preference") {
    await page.emulateMedia({ reducedMotion });
    await page.goto(`${site.url}scene/?name=${name}`);
    await page.locator("body.ready").waitFor();
  }

  async function expectPictures(count, selector) {
    // By width, because a slow machine lowers the resolution of a still picture too.
    const seen = {};
    await expect
      .poll(async () => {
        const { drawn, hash, width } = await look(page, selector);
        return drawn > BLANK ? (seen[width] ??= new Set()).add(hash).size : 0;
      }, PATIENCE)
      .toBeGreaterThanOrEqual(count);
  }

  /** Runs code as a module on a page that has only a canvas. */
  async function run(source) {
    await page.goto(site.blankPage);
    await page.evaluate(
      `import(URL.createObjectURL(new Blob([${JSON.stringify(source)}], { type: "text/javascript" }))).then(() => {})`,
    );
  }

  // The pages of the ready effects differ by a name and a camera alone, so one of each kind is opened. The effects'
  // own tests look at every one's picture.
  const kinds = new Map(
    SCENES.map((scene) => [scene.isReady ? `${scene.view.type} ${scene.pointer}` : scene.name, scene]),
  );

  test.each([...kinds.values()].filter(({ effect }) => effect))(
    "$name moves, and has its snippet",
    async (scene) => {
      await open(scene.name);
      await expectPictures(2);
      expect(await overflow()).toBe(0);
      await run(await code());
      if (scene.pointer) {
        await page.mouse.move(100, 60);
        await page.mouse.move(200, 90, { steps: 4 });
        for (let click = 0; click < 8; click++) await page.mouse.click(160, 80);
      }
      await expectPictures(1);
    },
  );

  test("the front page lists and searches the scenes, and its four lines run", async () => {
    await page.goto(site.url);
    const links = await page
      .locator("a.card")
      .evaluateAll((cards) => cards.map((card) => card.getAttribute("href")));
    expect(links.toSorted()).toEqual(
      [...SCENES.map(({ name }) => `scene/?name=${name}`), ...PAGES.map(({ name }) => `${name}/`)].toSorted(),
    );
    expect(await overflow()).toBe(0);
    await page.getByRole("searchbox").fill("Campfire");
    expect(await page.locator("#ready .card:visible").count()).toBe(1);
    await page.locator("#ready .card:visible").hover();
    await expectPictures(2, ".card canvas");
    await run(await code());
    await expectPictures(2);
  });

  test("under reduced motion a scene is a still picture until Play is pressed", async () => {
    await open("swingingSnow", "reduce");
    await expect.poll(particles, PATIENCE).toBeGreaterThan(19);
    const still = await page.locator("canvas").screenshot();
    await page.waitForTimeout(300);
    expect((await page.locator("canvas").screenshot()).equals(still)).toBe(true);
    await page.getByRole("button", { name: "Play" }).press("Enter");
    await page.locator("canvas").scrollIntoViewIfNeeded();
    await expectPictures(2);
  });

  test("controls change the scene, and what is copied", async () => {
    await open("pointSprites", "reduce");
    await expect.poll(particles, PATIENCE).toBe(10_000);
    await page.getByLabel("Capacity 5,000").press("Space");
    await page.getByLabel("Tint").press("Home");
    await page.getByLabel("Opacity").fill("0.5");
    await page.getByLabel("Bloom").uncheck();
    await page.getByRole("button", { name: "Copy" }).click();
    const [scene] = SCENES.filter(({ name }) => name === "pointSprites");
    const copied = await page.evaluate(() => navigator.clipboard.readText());
    expect(copied).toBe(snippet({ scene, effect: scene.variant.effect, params: { opacity: 0.5 } }));
    await page.getByLabel("JSON").check();
    expect(JSON.parse(await code())).toEqual(scene.variant.effect);
    await page.locator("canvas").scrollIntoViewIfNeeded();
    await expect.poll(particles, PATIENCE).toBe(5000);
  });

  test("the firelight's filters each change the picture", async () => {
    await open("firelight", "reduce");
    const picture = async () =>
      (await page.locator("canvas").screenshot({ style: "dl { display: none }" })).toString("base64");
    await expect.poll(particles, PATIENCE).toBeGreaterThan(0);
    const seen = [await picture()];
    for (const label of [/SSAO/, "Bloom"]) {
      await page.getByRole("switch", { name: label }).uncheck();
      await expect.poll(picture, PATIENCE).not.toBe(seen.at(-1));
      seen.push(await picture());
    }
  });

  test("the arena is the first scene, hides parts, moves, counts, and has its snippet", async () => {
    await page.emulateMedia({ reducedMotion: "reduce" });
    await page.goto(`${site.url}scene/`);
    const plays = async () => Number(await page.locator("#counters dd").first().textContent());
    const atFirst = await plays();
    expect(atFirst).toBe(300 + Math.ceil(50 * SCENES[0].moment));
    expect(await page.getByLabel("JSON").isVisible()).toBe(false);
    expect(await overflow()).toBe(0);
    const picture = async () =>
      (await page.locator("canvas").screenshot({ style: "dl { display: none }" })).toString("base64");
    const whole = await picture();
    // All at once, because a software rasteriser takes seconds for each frame of the whole level.
    await page
      .locator(".parts input")
      .evaluateAll((switches) => switches.slice(1).forEach((each) => each.click()));
    await expect.poll(picture, PATIENCE).not.toBe(whole);
    await page.getByRole("button", { name: "Play" }).press("Enter");
    await page.locator("canvas").scrollIntoViewIfNeeded();
    await expectPictures(2);
    await expect.poll(plays, PATIENCE).toBeGreaterThan(atFirst);
    await page.emulateMedia({ reducedMotion: "no-preference" });
    await run(await code());
    await expectPictures(2);
  });

  test("a handle moves by mouse, by touch and by keyboard", async () => {
    await open("forceFountain", "reduce");
    const handle = page.getByRole("button", { name: /^collector/ });
    const middle = async (locator) => {
      const { x, y, width, height } = await locator.boundingBox();
      return { x: x + width / 2, y: y + height / 2 };
    };
    const place = async () => {
      const source = await code();
      return ["X", "Y"].map((axis) => Number([...source.matchAll(`collector${axis}: (-?\\d+)`)].at(-1)[1]));
    };
    const centre = await middle(page.locator("canvas"));

    await handle.hover();
    await page.mouse.down();
    await page.mouse.move(centre.x, centre.y);
    await page.mouse.up();
    expect(await place()).toEqual([0, 0]);

    await handle.press("ArrowUp");
    await handle.press("ArrowLeft");
    expect(await place()).toEqual([-15, 15]);

    const device = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => device.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", await middle(handle));
    await touch("touchMove", { x: centre.x + 54, y: centre.y + 27 });
    await touch("touchEnd");
    // The canvas is 216 pixels high, and spans 520 units.
    await expect.poll(place, PATIENCE).toEqual([130, -65]);
  });

  test("a click, a tap and Enter each burst six squares and six circles", async () => {
    await open("clickBurst", "reduce");
    await expect.poll(particles, PATIENCE).toBeGreaterThan(0);
    const canvas = page.locator("canvas");
    // The first click ends the scene's own.
    await canvas.click();
    for (const act of [() => canvas.click(), () => canvas.tap(), () => canvas.press("Enter")]) {
      await page.getByRole("button", { name: "Pause" }).click();
      await page.getByRole("button", { name: "Restart" }).click();
      await canvas.scrollIntoViewIfNeeded();
      await expect.poll(particles, PATIENCE).toBe(0);
      await act();
      await expect.poll(particles, PATIENCE).toBe(12);
    }
  });

  test.each([
    ["campfire", "campfire.json"],
    ["circlingBirds", "shared.json"],
  ])("%s opens in the editor", async (name, file) => {
    await open(name, "reduce");
    await page.getByRole("link", { name: "Open in the editor" }).click();
    await page.waitForURL(/editor/);
    await expect.poll(() => page.title(), PATIENCE).toContain(file);
  });

  test("the million uses half of the cores on an isolated page", async () => {
    await open("million", "reduce");
    expect(await page.locator("#threads").textContent()).toBe(", 2 threads");
  });

  test("an unknown scene is named", async () => {
    await page.goto(`${site.url}scene/?name=bonfire`);
    expect(await page.getByRole("status").textContent()).toContain('no scene named "bonfire"');
  });

  test("the benchmark times three engines on two scenes", async () => {
    await page.goto(`${site.url}benchmark/`);
    await page.getByLabel("10,000", { exact: true }).check();
    await page.getByRole("button", { name: "Measure" }).click();
    await page.getByText("Done, at 10,000").waitFor();
    const times = (await page.locator(".lane b").allTextContents()).map(parseFloat);
    expect(times.filter((time) => time > 0)).toHaveLength(6);
    expect(await page.locator(".verdict").first().textContent()).toMatch(/^[\d.]+× as fast as typed arrays/);
    expect(await overflow()).toBe(0);
  });

  test.each([
    ["courtyard", "Throw"],
    ["camp", "Shoot"],
  ])("the %s page plays, and takes the keyboard and a tap", async (name, button) => {
    await page.goto(`${site.url}${name}/`);
    await page.locator("body.ready").waitFor();
    await page.getByRole("button", { name: button }).tap();
    await page.keyboard.press("ArrowLeft");
    await page.locator("canvas").tap();
    await expectPictures(2);
    expect(await overflow()).toBe(0);
  });

  const isOnWebGpu = () => page.locator("canvas").evaluate((canvas) => canvas.getContext("webgpu") !== null);

  test("the Pixi page switches to WebGPU, and moves there", async () => {
    await page.goto(`${site.url}pixi/`);
    await page.getByRole("button", { name: "WebGPU", pressed: false }).click();
    await page.getByRole("button", { name: "WebGPU", pressed: true }).waitFor();
    await expectPictures(2);
    expect(await isOnWebGpu()).toBe(true);
  });

  test.each(["courtyard", "camp"])("the %s page draws with WebGPU", async (name) => {
    await page.goto(`${site.url}${name}/?renderer=webgpu`);
    await page.locator("body.ready").waitFor();
    await expectPictures(1);
    expect(await isOnWebGpu()).toBe(true);
  });

  test("the worker page moves", async () => {
    await page.emulateMedia({ reducedMotion: "reduce" });
    await page.goto(`${site.url}worker/`);
    await page.locator("canvas").first().scrollIntoViewIfNeeded();
    await expectPictures(1);
    const { hash } = await look(page);
    // In short runs, because a worker's frames pile up in a software rasteriser and a read waits for them all.
    const runBriefly = () =>
      page.locator("#pause").evaluate(async (button) => {
        button.click();
        await new Promise((resolve) => setTimeout(resolve, 200));
        button.click();
      });
    await expect
      .poll(async () => {
        await runBriefly();
        const now = await look(page);
        return now.drawn > BLANK && now.hash !== hash;
      }, PATIENCE)
      .toBe(true);
  });

  test.each(["three", "pixi"])("the %s page moves", async (name) => {
    await page.goto(`${site.url}${name}/`);
    await page.locator("canvas").first().scrollIntoViewIfNeeded();
    await expectPictures(2);
  });
});
