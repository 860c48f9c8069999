import { thumbnailOf } from "../../src/editor/files/thumbnails.js";
import type { Scene } from "../scenes/scene.js";
import { create } from "./dom.js";
import { openPlayer } from "./open-player.js";
import type { Page } from "./pages.js";
import { prefersStillness, Show } from "./show.js";

const THUMBNAILS = import.meta.glob<string>("../thumbnails/*.webp", { eager: true, import: "default" });

/** Milliseconds that a pointer rests on a card before it plays. */
const HOVER_DELAY = 200;

/** All cards share one canvas, because a browser allows few WebGL contexts. */
const preview = create("canvas", { className: "view", ariaHidden: "true" });
let previewing: Promise<Show | void> = Promise.resolve();
let timer = 0;

function endPreview(): void {
  clearTimeout(timer);
  previewing = previewing.then((show) => {
    show?.end();
    preview.remove();
  });
}

function startPreview(frame: HTMLElement, scene: Scene): void {
  endPreview();
  timer = window.setTimeout(() => {
    previewing = previewing
      .then(async () => {
        frame.append(preview);
        const player = await openPlayer(preview, scene);
        const show = new Show(player);
        player.draw();
        return show;
      })
      // The thumbnail stays, and the scene's own page says what is wrong.
      .catch(() => preview.remove());
  }, HOVER_DELAY);
}

function card({ name, title, description }: Page, href: string, badge?: string): HTMLAnchorElement {
  const src = THUMBNAILS[`../thumbnails/${name}.webp`] ?? thumbnailOf(name);
  const frame = create("div", { className: "frame" });
  if (src) frame.append(create("img", { loading: "lazy", src, alt: "" }));
  const heading = create("h3", {}, title, ...(badge ? [create("small", {}, badge)] : []));
  const link = create("a", { className: "card", href }, frame, heading, create("p", {}, description));
  link.dataset.name = name;
  return link;
}

export function pageCard(page: Page): HTMLElement {
  return card(page, `${page.name}/`);
}

/** A card that plays its scene under a mouse. */
export function sceneCard(scene: Scene): HTMLElement {
  const link = card(scene, `scene/?name=${scene.name}`, scene.view.type.toUpperCase());
  // These take too long to load for a passing pointer.
  if ("load" in scene || scene.isHeavy) return link;
  link.addEventListener("pointerenter", ({ pointerType }) => {
    if (pointerType === "mouse" && !prefersStillness()) startPreview(link.querySelector(".frame")!, scene);
  });
  link.addEventListener("pointerleave", endPreview);
  return link;
}
