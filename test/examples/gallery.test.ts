import { existsSync } from "node:fs";
import { inflateRawSync } from "node:zlib";
import { chromium } from "playwright";
import * as effects from "sparkdrift/effects";
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { PAGES } from "../../examples/gallery/pages.js";
import { SCENES } from "../../examples/scenes/index.js";
import { findBrowser, launchOptions } from "../../scripts/browser.js";
import { expectNear } from "../playing.js";
import { capture, deferPipelines, holdFrames, look, playFrames, screenshot } from "./frames.js";
import { serveSite } from "./site.js";

const PATIENCE = { timeout: 40_000, interval: 10 };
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

describe.skipIf(!findBrowser())("the built site", { timeout: 120_000 }, () => {
  let site, browser, page;
  const errors = [];

  /** Replaces the browser. Compositing on the software GPU costs more than the canvases do, but WebGPU needs it. */
  async function launch({ hasWebGpu }) {
    await browser?.close();
    const { executablePath, args } = launchOptions(findBrowser());
    const plain = [
      ...args.filter((each) => !/vulkan|webgpu/i.test(each)),
      "--disable-gpu-compositing",
      "--disable-gpu-rasterization",
    ];
    browser = await chromium.launch({ executablePath, args: hasWebGpu ? args : plain });
    page = await browser.newPage({
      viewport: PHONE,
      deviceScaleFactor: 0.5,
      hasTouch: true,
      permissions: ["clipboard-read", "clipboard-write"],
    });
    page.setDefaultTimeout(60_000);
    await page.addInitScript(() => Object.defineProperty(navigator, "hardwareConcurrency", { value: 4 }));
    await page.addInitScript(holdFrames);
    if (hasWebGpu) await page.addInitScript(deferPipelines);
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => {
      // A browser reports WebGPU's errors as warnings.
      if (message.type() === "error" || /\[Invalid |while validating/i.test(message.text()))
        errors.push(message.text());
    });
    page.on("request", (request) => {
      if (request.url().startsWith("http") && !request.url().startsWith(site.origin))
        errors.push(request.url());
    });
  }

  beforeAll(async () => {
    site = await serveSite();
    await launch({ hasWebGpu: false });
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
  const hash = async () => (await look(page)).hash;
  const press = (name) => page.getByRole("button", { name }).press("Enter");
  const searched = () => Object.fromEntries(new URL(page.url()).searchParams);
  const overflow = () => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);

  /** As the readings give it, which are taken twice a second and at each still. */
  async function particles(frames = 1) {
    await playFrames(page, frames);
    return Number((await page.locator("#particles").textContent()).replaceAll(",", ""));
  }

  async function visit(path, reducedMotion = "no-preference") {
    await page.emulateMedia({ reducedMotion });
    await page.goto(site.url + path);
    await page.locator("body.ready").waitFor();
  }

  const open = (name, reducedMotion) => visit(`scene/?name=${name}`, reducedMotion);
  const showCanvas = () => page.evaluate(() => document.querySelector("canvas").scrollIntoView());

  async function touch(...steps) {
    const device = await page.context().newCDPSession(page);
    for (const [type, ...touchPoints] of steps)
      await device.send("Input.dispatchTouchEvent", { type, touchPoints });
    await device.detach();
  }

  async function middle(locator) {
    const { x, y, width, height } = await locator.boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  }

  /** Whether a finger that moves up the picture scrolls the page. */
  async function isScrolledBySwipe() {
    await showCanvas();
    const before = await page.evaluate(() => scrollY);
    const { x, y } = await middle(page.locator("canvas"));
    const moves = [20, 40, 60, 60].map((rise) => ["touchMove", { x, y: y - rise }]);
    await touch(["touchStart", { x, y }], ...moves, ["touchCancel"]);
    await playFrames(page, 0);
    return (await page.evaluate(() => scrollY)) > before;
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

  /** Opens a snippet as a page of its own. */
  async function run(html) {
    await page.emulateMedia({ reducedMotion: "no-preference" });
    await page.goto(await site.publish(html));
    // A stage sizes its canvas as its last step, and the snippet's own lines follow in the same task.
    await expect.poll(() => page.locator("canvas").evaluate(({ width }) => width), PATIENCE).not.toBe(300);
  }

  /** Copies the page's snippet. Gives a function that runs it in a window of the canvas's size. */
  async function copySnippet() {
    const [html, { width, height }] = [await code(), await page.locator("canvas").boundingBox()];
    onTestFinished(() => page.setViewportSize(PHONE));
    return async () => {
      await page.setViewportSize({ width, height });
      await run(html);
    };
  }

  /** Of the pixels that are not the night's in either picture, the share that differ. */
  function unlikeness(picture, copy) {
    const differ = (a, b) => a.some((channel, at) => Math.abs(channel - b[at]) > 10);
    const pairs = picture.map((pixel, at) => [pixel, copy[at]]);
    const drawn = pairs.filter((pair) => pair.some((pixel) => differ(pixel, [6, 7, 13])));
    expect(drawn.length).toBeGreaterThan(100);
    return drawn.filter((pair) => differ(...pair)).length / drawn.length;
  }

  /**
   * The scenes with a floor, a backdrop or geometry: their settings, and the unlikeness that a snippet's first frame may
   * have. Where particles of another seed are in it, that is twice what they cover.
   */
  const DRESSED = {
    movingEmitter: ["&tint=000000&bloom=false", 0.05],
    circlingBirds: ["", 0.3],
    swingingSnow: ["", 0.3],
    firelight: ["&intensity=0.3&bloom=false&ssao=false", 0.3],
    hall: ["&bloom=false&debris=false", 0.05],
  };

  test.each(Object.entries(DRESSED))(
    "%s moves, and its snippet gives its picture",
    async (name, [settings, most]) => {
      await open(name + settings);
      const [picture, runSnippet] = [await screenshot(page), await copySnippet()];
      expect(unlikeness(picture, await screenshot(page))).toBeGreaterThan(0);
      expect(await overflow()).toBe(0);
      await runSnippet();
      expect(unlikeness(picture, await screenshot(page))).toBeLessThan(most);
    },
  );

  // The pages of the ready effects differ by a name and a camera alone, so of each kind the one with the fewest
  // layers is opened. The effects' own tests look at every one's picture.
  const kinds = new Map(
    SCENES.toSorted((a, b) => (b.effect?.layers?.length ?? 0) - (a.effect?.layers?.length ?? 0)).map(
      (scene) => [scene.isReady ? `${scene.view.type} ${scene.pointer}` : scene.name, scene],
    ),
  );

  test.each([...kinds.values()].filter(({ name, effect }) => effect && !(name in DRESSED)))(
    "$name moves, and has its snippet",
    async (scene) => {
      await open(scene.name);
      await expectPictures(2);
      expect(await overflow()).toBe(0);
      // Half of the four cores, as the page is isolated.
      expect(await page.locator("#threads").textContent()).toBe(scene.isHeavy ? ", 2 threads" : "");
      await run(await code());
      if (scene.pointer) {
        await page.mouse.move(100, 60);
        await page.mouse.move(200, 90, { steps: 4 });
        for (let click = 0; click < 3; click++) await page.mouse.click(160, 80);
      }
      await expectPictures(1);
    },
  );

  test("the front page lists the scenes, plays a card, and its lines run", async () => {
    // Without motion at first, or the hero would load the whole arena to time it.
    await page.emulateMedia({ reducedMotion: "reduce" });
    await page.goto(site.url);
    const links = await page
      .locator("a.card")
      .evaluateAll((cards) => cards.map((card) => card.getAttribute("href")));
    expect(links.toSorted()).toEqual(
      [...SCENES.map(({ name }) => `scene/?name=${name}`), ...PAGES.map(({ name }) => `${name}/`)].toSorted(),
    );
    expect(await overflow()).toBe(0);
    const words = await page
      .locator(".bar a:visible")
      .evaluateAll((all) => all.map((link) => link.getBoundingClientRect().toJSON()));
    expect(words).toHaveLength(4);
    words.slice(1).forEach(({ left }, index) => expect(left - words[index].right).toBeGreaterThan(10));
    expect(words.at(-1).right).toBeLessThan(PHONE.width - 10);

    await page.emulateMedia({ reducedMotion: "no-preference" });
    await page.goto(`${site.url}?search=campfire`);
    expect(await page.locator("#ready .card:visible").count()).toBe(1);
    await page.locator("#ready .card:visible").hover();
    await expectPictures(2, ".card canvas");
    await run(await code());
    await expectPictures(2);
  });

  test("the search finds effects, scenes and pages, and Back keeps it", async () => {
    await page.emulateMedia({ reducedMotion: "reduce" });
    await page.goto(site.url);
    const search = page.getByRole("searchbox");
    const found = () =>
      page.locator(".card:visible").evaluateAll((all) => all.map((card) => card.dataset.name));
    for (const [words, names] of [
      ["Muzzle FLASH", ["muzzleFlash"]],
      ["seven", ["sevenLayers"]],
      ["zebra", []],
      ["webassembly", ["benchmark"]],
    ]) {
      await search.fill(words);
      expect(await found()).toEqual(names);
      expect(await page.locator("#nothing").isVisible()).toBe(names.length === 0);
    }
    await page.locator(".card:visible").click();
    await page.waitForURL(/benchmark/);
    await page.goBack();
    expect(await search.inputValue()).toBe("webassembly");
    expect(await found()).toEqual(["benchmark"]);
  });

  test("under reduced motion a scene is a still until Play is pressed, and a swipe scrolls past it", async () => {
    await open("swingingSnow", "reduce");
    const still = await look(page);
    expect(await particles(5)).toBeGreaterThan(19);
    expect(await look(page)).toEqual(still);
    expect(await isScrolledBySwipe()).toBe(true);
    await press("Play");
    await showCanvas();
    await expectPictures(2);
  });

  test("each control changes a still, which comes back with the control's value", async () => {
    await open("torch&bloom=false", "reduce");
    const still = await hash();
    const inputs = await page.locator("#controls input[name]").all();
    expect(inputs).toHaveLength(Object.keys(effects.torch.params).length);
    for (const input of inputs) {
      const [before, max] = [await input.inputValue(), await input.getAttribute("max")];
      await input.fill(max === null ? "#2040ff" : before === max ? "0" : max);
      await showCanvas();
      expect(await hash(), await input.getAttribute("name")).not.toBe(still);
      await input.fill(before);
      await showCanvas();
      expect(await hash()).toBe(still);
    }
  });

  test("a paused one-shot shows its best moment, and its snippet plays it again", async () => {
    await open("hit2d&bloom=false");
    await expectPictures(1);
    await expect.poll(async () => (await look(page)).drawn, PATIENCE).toBe(0);
    await press("Pause");
    await showCanvas();
    expect((await look(page)).drawn).toBeGreaterThan(0.02);
    await run(await code());
    await expectPictures(1);
    await expect.poll(async () => (await look(page)).drawn, PATIENCE).toBe(0);
    await expectPictures(1);
  });

  test("the tuning goes into the code, the file, the editor and the address", async () => {
    await open("pointSprites", "reduce");
    await expect.poll(particles, PATIENCE).toBe(10_000);
    await page.getByLabel("Capacity 5,000").press("Space");
    await page.getByLabel("Tint").press("Home");
    await page.getByLabel("Opacity").fill("0.5");
    await page.getByLabel("Bloom").uncheck();
    await page.getByRole("button", { name: "Copy" }).click();
    const copied = await page.evaluate(() => navigator.clipboard.readText());
    expect(copied).toContain("stage.play(pointSprites, {params: {opacity: 0.5}});");
    expect(copied).toContain("capacity: 5000");
    expect(copied).not.toContain("bloom");
    await showCanvas();
    const { hash: still, drawn } = await look(page);
    expect(drawn).toBeGreaterThan(BLANK);
    expect(await particles()).toBe(5000);
    const settings = { name: "pointSprites", variant: "true", tint: "0", opacity: "0.5", bloom: "false" };
    await expect.poll(searched, PATIENCE).toEqual(settings);

    const tuned = structuredClone(SCENES.find(({ name }) => name === "pointSprites").variant.effect);
    tuned.params.opacity.value = 0.5;
    await page.getByLabel("JSON").check();
    expect(JSON.parse(await code())).toEqual(tuned);
    const saved = await page.getByRole("link", { name: "Save JSON" }).getAttribute("href");
    expect(await (await fetch(saved)).json()).toEqual(tuned);
    await expect.poll(linkedEffect, PATIENCE).toEqual(tuned);

    await open(new URLSearchParams(settings).toString().replace("name=", ""), "reduce");
    expect(await code()).toBe(copied);
    expect(await page.getByLabel("Opacity").inputValue()).toBe("0.5");
    expect(await hash()).toBe(still);
  });

  async function linkedEffect() {
    const href = await page.getByRole("link", { name: "Open in the editor" }).getAttribute("href");
    return JSON.parse(inflateRawSync(Buffer.from(href.split("#effect=")[1], "base64url")));
  }

  test("a ready effect's tag plays it as it is tuned, and a one-shot's plays it again", async () => {
    const greens = ["", 2, 3, 4, 5].map((suffix) => `&tint${suffix}=00ff00`);
    await open(`confettiBurst&bloom=false${greens.join("")}`, "reduce");
    await page.getByLabel("Tag").check();
    expect(await page.locator("aside").evaluate((aside) => aside.scrollWidth)).toBe(PHONE.width);
    await run(await code());
    const pixels = (await capture(page, "canvas", 4))().filter(([, , , alpha]) => alpha > 100);
    expect(pixels.length).toBeGreaterThan(20);
    expect(pixels.filter(([red, green]) => red > green)).toEqual([]);
    // These frames are one task, so the timer that starts it again cannot fire among them.
    expect((await look(page, "canvas", 80)).drawn).toBe(0);
    await expectPictures(1);
  });

  test("an address's values are kept within their ranges, and those that are no values are left out", async () => {
    await open("campfire&wind=1e9&intensity=lots&tint=0000ff&logs=&bloom=0", "reduce");
    const { params } = await linkedEffect();
    const { wind } = effects.campfire.params;
    expect(params).toEqual({
      ...effects.campfire.params,
      wind: { ...wind, value: wind.max },
      tint: "#0000ff",
    });
    expect(await page.getByLabel("Bloom").isChecked()).toBe(true);
  });

  test("a snippet frames its scene as the page does, after an orbit and a zoom on a narrow canvas", async () => {
    onTestFinished(() => page.setViewportSize(PHONE));
    await page.setViewportSize({ width: 320, height: 700 });
    await open("pointSprites&variant=true&bloom=false", "reduce");
    const before = await look(page);
    for (const key of ["ArrowLeft", "ArrowLeft", "ArrowDown", "-", "-"])
      await page.locator("canvas").press(key);
    // The camera eases by 70% in a frame.
    const { bounds } = await look(page, "canvas", 5);
    expect(bounds[2] - bounds[0]).toBeLessThan(0.9 * (before.bounds[2] - before.bounds[0]));
    const runSnippet = await copySnippet();
    expect(await isScrolledBySwipe()).toBe(false);
    await runSnippet();
    await expectPictures(1);
    // The points are scattered afresh.
    expectNear((await look(page)).bounds, bounds, 0.035);
  });

  test("the firelight's filters each change the picture", async () => {
    await open("firelight", "reduce");
    await expectPictures(1);
    expect(await particles()).toBeGreaterThan(0);
    expect(await code()).toContain("filters: [ssao(), bloom()]");
    for (const label of [/SSAO/, "Bloom"]) {
      const before = await hash();
      await page.getByRole("switch", { name: label }).uncheck();
      await showCanvas();
      expect(await hash()).not.toBe(before);
    }
  });

  test("the arena is the first scene, hides parts, moves, counts, and its snippet gives its picture", async () => {
    await visit("scene/");
    await press("Pause");
    await showCanvas();
    await playFrames(page);
    const plays = async () => Number(await page.locator("#counters dd").first().textContent());
    const atFirst = await plays();
    expect(atFirst).toBe(300 + Math.ceil(50 * SCENES[0].start));
    expect(await page.getByLabel("JSON").isVisible()).toBe(false);
    expect(await overflow()).toBe(0);
    // A software rasteriser takes seconds for each frame of the whole level.
    const hide = (from, to) =>
      page
        .locator(".parts input")
        .evaluateAll(
          (switches, range) => switches.slice(...range).forEach((each) => each.click()),
          [from, to],
        );
    await hide(2, Infinity);
    const two = await hash();
    await hide(0, 1);
    expect(await hash()).not.toBe(two);
    const [picture, runSnippet] = [await screenshot(page), await copySnippet()];
    await press("Play");
    await showCanvas();
    await expectPictures(2);
    // A pause takes a reading.
    await press("Pause");
    await showCanvas();
    await playFrames(page);
    expect(await plays()).toBeGreaterThan(atFirst);
    await runSnippet();
    expect(unlikeness(picture, await screenshot(page))).toBeLessThan(0.05);
  });

  test("a handle moves by mouse, by touch and by keyboard, and the address keeps it", async () => {
    await open("forceFountain", "reduce");
    const handle = page.getByRole("button", { name: /^collector/ });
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

    await touch(
      ["touchStart", await middle(handle)],
      ["touchMove", { x: centre.x + 54, y: centre.y + 27 }],
      ["touchEnd"],
    );
    // The canvas is 216 pixels high, and spans 520 units.
    await expect.poll(place, PATIENCE).toEqual([130, -65]);
    await expect.poll(searched, PATIENCE).toMatchObject({ collectorX: "130", collectorY: "-65" });
    await page.reload();
    await page.locator("body.ready").waitFor();
    expect(await place()).toEqual([130, -65]);
  });

  test("a click, a tap and Enter each burst six squares and six circles", async () => {
    await open("clickBurst&bloom=false", "reduce");
    let count = await particles();
    expect(count).toBeGreaterThan(0);
    const canvas = page.locator("canvas");
    // The first click ends the scene's own, and plays it. All live for over 6 s, and the still is at 2.85.
    for (const act of [() => canvas.click(), () => canvas.tap(), () => canvas.press("Enter")]) {
      await act();
      await press("Pause");
      await showCanvas();
      expect(await particles()).toBe((count += 12));
    }
    await press("Play");
    await press("Restart");
    await press("Pause");
    await showCanvas();
    expect(await particles()).toBe(0);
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

  test("an unknown scene is named", async () => {
    await page.goto(`${site.url}scene/?name=bonfire`);
    expect(await page.getByRole("status").textContent()).toContain('no scene named "bonfire"');
  });

  test("the benchmark times three engines on two scenes, and clears them for another count", async () => {
    await page.goto(`${site.url}benchmark/`);
    await page.getByLabel("10,000", { exact: true }).check();
    await page.getByRole("button", { name: "Measure" }).click();
    await page.getByText("Done, at 10,000").waitFor();
    const times = (await page.locator(".lane b").allTextContents()).map(parseFloat);
    expect(times.filter((time) => time > 0)).toHaveLength(6);
    expect(await page.locator(".verdict").first().textContent()).toMatch(/^[\d.]+× as fast as typed arrays/);
    expect(await overflow()).toBe(0);
    await page.getByLabel("100,000", { exact: true }).check();
    expect(await page.locator(".lane b").allTextContents()).toEqual(Array(6).fill("–"));
    expect(await page.getByRole("status").textContent()).toBe("");
  });

  test.each([
    ["courtyard", "Throw"],
    ["camp", "Shoot"],
  ])("the %s page plays at a tap, takes the keyboard, and lets a swipe scroll", async (name, button) => {
    await visit(`${name}/`, "reduce");
    await page.getByRole("button", { name: button }).tap();
    await page.keyboard.press("ArrowLeft");
    await page.locator("canvas").tap();
    await expectPictures(2);
    expect(await overflow()).toBe(0);
    expect(await isScrolledBySwipe()).toBe(true);
  });

  test("the three.js page turns by the keyboard, shows a chosen one-shot while paused, and moves", async () => {
    await visit("three/?effect=hit", "reduce");
    const menu = page.getByLabel("Effect", { exact: true });
    expect(await menu.inputValue()).toBe("hit");
    const hit = await hash();
    expect(await hash()).toBe(hit);
    // Both light nothing, so the second would leave the picture as it is if neither were played ahead.
    await menu.selectOption("slash");
    const slash = await hash();
    await expect.poll(searched, PATIENCE).toEqual({ effect: "slash" });
    await menu.selectOption("campfire");
    expect(new Set([hit, slash, await hash()]).size).toBe(3);
    await press("Play");
    await expectPictures(2);
    await press("Pause");
    const paused = await hash();
    await page.getByRole("application").press("ArrowLeft");
    expect(await hash()).not.toBe(paused);
  });

  test("the Pixi page fires by the keyboard, and lets a swipe scroll", async () => {
    await visit("pixi/", "reduce");
    const canvas = page.getByRole("application");
    await canvas.press("ArrowRight");
    const [ring, centre] = [await middle(page.locator(".cursor")), await middle(canvas)];
    expect(ring.x - centre.x).toBeCloseTo(0.05 * (await canvas.boundingBox()).width, 0);
    await canvas.press("Enter");
    await expectPictures(2);
    expect(await isScrolledBySwipe()).toBe(true);
  });

  test("without WebGL each kind of page says so, in a visitor's words", async () => {
    const bare = await browser.newPage({ viewport: PHONE });
    onTestFinished(() => bare.close());
    await bare.addInitScript(() => {
      const { getContext } = HTMLCanvasElement.prototype;
      HTMLCanvasElement.prototype.getContext = function (type, options) {
        return type === "2d" ? getContext.call(this, type, options) : null;
      };
    });
    for (const path of ["scene/?name=hit", "three/", "pixi/", "camp/", "worker/"]) {
      await bare.goto(site.url + path);
      await expect
        .poll(() => bare.locator("#notice").textContent(), PATIENCE)
        .toMatch(/^The pictures need WebGL/);
    }
    // The landing page goes on without its effects, and with its headline as text.
    const warned = bare.waitForEvent("console", (message) => message.text().includes("left out"));
    await bare.goto(`${site.url}landing/`);
    await warned;
    expect(await bare.locator("#headline span").evaluate((word) => getComputedStyle(word).opacity)).toBe("1");
  });

  test("the worker page moves", async () => {
    await visit("worker/", "reduce");
    await showCanvas();
    await expectPictures(1);
    const still = await hash();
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
        return now.drawn > BLANK && now.hash !== still;
      }, PATIENCE)
      .toBe(true);
  });

  describe.each([
    ["a phone", { width: 360, height: 740 }],
    ["a desktop", { width: 1280, height: 720 }],
  ])("the landing page on %s", (_, viewport) => {
    /** The mean alpha, from 0 to 1. */
    const cover = (pixels) => pixels.reduce((sum, [, , , alpha]) => sum + alpha, 0) / 255 / pixels.length;
    const isNear = (pixel, hex) =>
      pixel[3] > 150 &&
      [0, 1, 2].every((at) => Math.abs(pixel[at] - parseInt(hex.substr(1 + 2 * at, 2), 16)) < 6);
    const reveal = (selector) =>
      page
        .locator(selector)
        .evaluate((target) => target.scrollIntoView({ behavior: "instant", block: "center" }));

    beforeAll(async () => {
      await page.setViewportSize(viewport);
      await page.goto(`${site.url}landing/`);
      await page.locator("canvas").nth(5).waitFor({ state: "attached" });
    });

    test("it fits, its dots drift, and its headline scatters from the pointer and returns", async () => {
      expect(await overflow()).toBe(0);
      expect(await page.getByRole("heading", { name: "Give your page a little wonder" }).count()).toBe(1);
      await expectPictures(2, "#dots canvas");
      const box = await page.locator("#headline").boundingBox();
      const { x, y } = await middle(page.locator("#headline"));
      const side = box.width / 10;
      async function inkAfter(pointer, frames) {
        await page.mouse.move(pointer.x, pointer.y);
        await playFrames(page, frames);
        // A headline at rest draws nothing until the pointer moves.
        await page.mouse.move(pointer.x + 1, pointer.y);
        const pixelsIn = await capture(page, "#headline canvas");
        return cover(pixelsIn({ x: x - side / 2, y: y - side / 2, width: side, height: side }));
      }
      const corner = { x: box.x + 4, y: box.y + 4 };
      const whole = await inkAfter(corner, 25);
      expect(whole).toBeGreaterThan(0.25);
      expect(await inkAfter({ x, y }, 6)).toBeLessThan(whole / 3);
      expect(await inkAfter(corner, 25)).toBeCloseTo(whole, 1);
    });

    test("its confetti has the colours of the chosen brand", async () => {
      await page.getByRole("radio", { name: "Ocean" }).check();
      await page.getByRole("button", { name: "Throw confetti" }).click();
      const pixels = (await capture(page, "body > canvas", 4))();
      const counts = ["#0a62e0", "#0cbfae", "#ffc53d", "#5b3df5"].map(
        (hex) => pixels.filter((pixel) => isNear(pixel, hex)).length,
      );
      expect(counts.map((count) => count > 10)).toEqual([true, true, true, false]);
      await playFrames(page, 40);
      await page.locator("body > canvas").waitFor({ state: "detached" });
    });

    test("its snow lies on each card, and not in it", async () => {
      await reveal(".cards");
      const pixelsIn = await capture(page, "#winter canvas", 2);
      for (const card of await page.locator("article").all()) {
        const { x, y, width, height } = await card.boundingBox();
        // The right quarter, which on a phone is all that lies under the open sky, less the corner's radius.
        const strip = (top, depth) =>
          pixelsIn({ x: x + 0.75 * width - 24, y: top, width: width / 4, height: depth });
        expect(cover(strip(y - 4, 4))).toBeGreaterThan(Math.max(0.1, 3 * cover(strip(y - 30, 20))));
        // Distant flakes, which are small, pass behind.
        expect(cover(strip(y + 10, height - 20))).toBeLessThan(0.02);
      }
    });

    test("its tiles sparkle, float and burst, and Pause holds them", async () => {
      for (const tile of ["#sparkles", "#emoji", "#burst"]) {
        await reveal(tile);
        if (tile === "#burst") await press("Celebrate");
        await playFrames(page, 3);
        await expectPictures(2, `${tile} canvas`);
      }
      await page.locator("#pause").evaluate((button) => button.click());
      const paused = await look(page, "#burst canvas");
      expect(await look(page, "#burst canvas")).toEqual(paused);
    });
  });

  describe("with WebGPU", () => {
    beforeAll(() => launch({ hasWebGpu: true }));

    const isOnWebGpu = () =>
      page.locator("canvas").evaluate((canvas) => canvas.getContext("webgpu") !== null);

    test("the Pixi page switches with its settings, and moves there", async () => {
      await visit("pixi/");
      await press("Mask");
      await page.getByRole("button", { name: "WebGPU", pressed: false }).press("Enter");
      await page.locator("body.ready").getByRole("button", { name: "WebGPU", pressed: true }).waitFor();
      await page.getByRole("button", { name: "Mask", pressed: true }).press("Enter");
      await expectPictures(2);
      expect(await isOnWebGpu()).toBe(true);
    });

    test.each(["courtyard", "camp", "three"])("the %s page draws", async (name) => {
      await visit(`${name}/?renderer=webgpu`);
      // The bloom's first pass is the plain scene.
      if (name === "three") await press("Bloom");
      await expectPictures(1);
      expect(await isOnWebGpu()).toBe(true);
    });
  });
});
