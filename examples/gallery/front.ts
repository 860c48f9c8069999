import { CLASSICS, READY } from "../scenes/index.js";
import { million } from "../scenes/million.js";
import { calibrate } from "./calibrate.js";
import { pageCard, sceneCard } from "./cards.js";
import { copyOnClick, showCode } from "./code.js";
import { element, showFailure } from "./dom.js";
import { PAGES } from "./pages.js";
import { Player } from "./player.js";
import { prefersStillness, Show } from "./show.js";

/** With fewer particles than this, the rendered picture of a million looks better than the live scene. */
const LEAST_LIVE = 50_000;
const MOST_LIVE = 400_000;

function listCards(): void {
  const search = element<HTMLInputElement>("search");
  const cards = READY.map(sceneCard);
  element("ready").append(...cards);
  element("classics").append(...CLASSICS.map(sceneCard));
  element("pages").append(sceneCard(million), ...PAGES.map(pageCard));
  for (const total of document.querySelectorAll(".total")) total.textContent = `${READY.length}`;
  search.addEventListener("input", () => {
    const words = search.value.toLowerCase().split(/\s+/);
    for (const card of cards)
      card.hidden = !words.every((word) => card.textContent?.toLowerCase().includes(word));
    element("nothing").hidden = cards.some(({ hidden }) => !hidden);
  });
}

async function playHero(): Promise<void> {
  const canvas = element<HTMLCanvasElement>("view");
  const player = await Player.open(canvas, million);
  calibrate(player, MOST_LIVE);
  if (Number(player.params.particles) < LEAST_LIVE) return player.stage.dispose();
  const show = new Show(player);
  show.onReading = ({ particles, simulate }) => {
    element("caption").textContent =
      `Live: ${particles.toLocaleString("en")} particles, simulated in ${simulate.toFixed(1)} ms`;
    canvas.classList.add("live");
  };
  const pause = element("pause");
  pause.hidden = false;
  pause.addEventListener("click", () => {
    show.isPaused = !show.isPaused;
    pause.textContent = show.isPaused ? "Play" : "Pause";
  });
}

listCards();
showCode(element("code"), element("code").textContent ?? "");
copyOnClick(element("copy"), element("code"));
if (!prefersStillness()) addEventListener("load", () => playHero().catch(showFailure));
