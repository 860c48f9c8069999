import { arena } from "../scenes/arena.js";
import { hall } from "../scenes/hall.js";
import { CLASSICS, READY } from "../scenes/index.js";
import { million } from "../scenes/million.js";
import { pageCard, sceneCard } from "./cards.js";
import { copyOnClick, showCode } from "./code.js";
import { element, showFailure } from "./dom.js";
import { GamePlayer } from "./game-player.js";
import { PAGES } from "./pages.js";
import { offerSearch } from "./search.js";
import { prefersStillness, Show } from "./show.js";

/** Where a frame takes more milliseconds than this, the rendered picture looks better than the live scene. */
const SLOWEST_LIVE = 25;

function listCards(): void {
  element("ready").append(...READY.map(sceneCard));
  element("classics").append(sceneCard(arena), sceneCard(hall), ...CLASSICS.map(sceneCard));
  element("pages").append(sceneCard(million), ...PAGES.map(pageCard));
  for (const total of document.querySelectorAll(".total")) total.textContent = `${READY.length}`;
}

/** Tries the geometry alone first, because without a GPU one whole frame would block the page for seconds. */
function isFastEnough(player: GamePlayer): boolean {
  return [false, true].every((visible) => {
    for (const part of player.scene.parts) player.setVisible(part, visible);
    // The first frame compiles the shaders.
    player.draw();
    return player.timedDraw() <= SLOWEST_LIVE;
  });
}

async function playHero(): Promise<void> {
  const canvas = element<HTMLCanvasElement>("view");
  const player = await GamePlayer.open(canvas, arena);
  if (!isFastEnough(player)) return player.stage.dispose();
  const show = new Show(player);
  show.onReading = ({ particles, simulate }) => {
    element("caption").textContent =
      `Live: ${particles.toLocaleString("en")} particles of 300 emitters, simulated in ${simulate.toFixed(1)} ms`;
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
offerSearch();
showCode(element("code"), element("code").textContent ?? "");
copyOnClick(element("copy"), element("code"));
if (!prefersStillness()) addEventListener("load", () => playHero().catch(showFailure));
