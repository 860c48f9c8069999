import { calibrate } from "../gallery/calibrate.js";
import { create, element, showFailure } from "../gallery/dom.js";
import { EffectPlayer } from "../gallery/effect-player.js";
import { openPlayer } from "../gallery/open-player.js";
import type { Player } from "../gallery/player.js";
import { Show, type Reading } from "../gallery/show.js";
import { SCENES } from "../scenes/index.js";
import type { Scene } from "../scenes/scene.js";
import { assetsOf } from "./assets.js";
import { toggle } from "./controls.js";
import { effectPanel } from "./effect-panel.js";
import { gamePanel } from "./game-panel.js";
import { steer } from "./gestures.js";
import type { PageActions, Panel } from "./panel.js";
import { offerSources } from "./sources.js";

const STEERING = "Drag or use the arrow keys to orbit · Scroll, pinch, + or − to zoom";

function introduce(scene: Scene): void {
  document.title = `${scene.title} · Sparkdrift`;
  element("title").textContent = scene.title;
  element("description").textContent = scene.description;
  for (const [id, step] of Object.entries({ previous: -1, next: 1 })) {
    const other = SCENES.at((SCENES.indexOf(scene) + step) % SCENES.length)!;
    Object.assign(element(id), {
      href: `?name=${other.name}`,
      title: other.title,
      ariaLabel: `${id}: ${other.title}`,
    });
  }
}

function showReading({ particles, simulate, draw, fps }: Reading, panel: Panel): void {
  element("particles").textContent = particles.toLocaleString("en");
  element("simulate").textContent = simulate.toFixed(simulate < 10 ? 2 : 1);
  element("draw").textContent = draw.toFixed(1);
  element("fps").textContent = fps.toFixed(0);
  element("counters").replaceChildren(
    ...Object.entries(panel.counters?.() ?? {}).map(([label, count]) =>
      create("div", {}, create("dt", {}, label), create("dd", {}, count.toLocaleString("en"))),
    ),
  );
}

function setPaused(show: Show, isPaused: boolean): void {
  show.isPaused = isPaused;
  element("pause").textContent = isPaused ? "Play" : "Pause";
  show.refresh();
}

function filterSwitches({ bloom, ssao }: Player, page: PageActions): HTMLElement[] {
  const switchOf = (key: string, label: string, filter: { enabled?: boolean }): HTMLElement =>
    toggle(key, label, Boolean(filter.enabled), (enabled) => {
      filter.enabled = enabled;
      page.changed();
    });
  return [
    switchOf("bloom", "Bloom", bloom),
    ...(ssao ? [switchOf("ssao", "Ambient occlusion (SSAO)", ssao)] : []),
  ];
}

function addActions(player: Player, show: Show, panel: Panel, page: PageActions): void {
  const { scene, canvas } = player;
  setPaused(show, show.isPaused);
  element("pause").addEventListener("click", () => {
    setPaused(show, !show.isPaused);
    if ("effect" in scene && scene.isBrief) show.renewStill();
  });
  element("restart").addEventListener("click", () => {
    player.restart();
    page.restarted();
  });
  addEventListener("resize", () => show.refresh());
  const isSteered = scene.view.type === "3d" && !panel.takesPointer;
  if (isSteered) steer(player.framing, canvas);
  const hint = panel.hint ?? (isSteered ? STEERING : "");
  element("hint").textContent = hint;
  canvas.ariaLabel = `${scene.title}. ${hint}`;
}

async function main(): Promise<void> {
  const name = new URLSearchParams(location.search).get("name") ?? SCENES[0].name;
  const scene = SCENES.find((candidate) => candidate.name === name);
  if (!scene) {
    element("notice").textContent = `There is no scene named "${name}". The gallery lists them all.`;
    return;
  }
  introduce(scene);
  const [player, assets] = await Promise.all([openPlayer(element("view"), scene), assetsOf(scene)]);
  if (player instanceof EffectPlayer && player.scene.isHeavy) calibrate(player);
  const { threads } = player.stage.world.stats;
  if (threads > 1) element("threads").textContent = `, ${threads} threads`;
  // The controls set what the address holds before the show plays the scene to where it opens.
  let show: Show | undefined = undefined;
  const page: PageActions = {
    changed() {
      if (!show) return;
      updateSources();
      show.refresh();
    },
    retuned() {
      show?.renewStill();
      page.changed();
    },
    restarted() {
      if (show) player.skip(show.isPaused);
      page.changed();
    },
    resume: () => show && setPaused(show, false),
  };
  const panel =
    player instanceof EffectPlayer ? effectPanel(player, assets, page) : gamePanel(player, assets, page);
  element("controls").append(...panel.controls, ...filterSwitches(player, page));
  const updateSources = offerSources(scene.name, panel);
  if (player instanceof EffectPlayer) player.restart();
  show = new Show(player);
  show.onReading = (reading) => {
    showReading(reading, panel);
    // A snippet follows the camera, but not while it drifts and would never be still to read.
    if (show.isPaused || !player.framing.isDrifting) updateSources();
  };
  addActions(player, show, panel, page);
  document.body.classList.add("ready");
}

main().catch(showFailure);
