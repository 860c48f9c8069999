import { calibrate } from "../gallery/calibrate.js";
import { copyOnClick, showCode } from "../gallery/code.js";
import { create, element, showFailure } from "../gallery/dom.js";
import { EffectPlayer } from "../gallery/effect-player.js";
import { openPlayer } from "../gallery/open-player.js";
import type { Player } from "../gallery/player.js";
import { Show, type Reading } from "../gallery/show.js";
import { SCENES } from "../scenes/index.js";
import type { Scene } from "../scenes/scene.js";
import { toggle } from "./controls.js";
import { effectPanel } from "./effect-panel.js";
import { gamePanel } from "./game-panel.js";
import { steer } from "./gestures.js";
import type { PageActions, Panel } from "./panel.js";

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

function showSource({ json, snippet }: Panel): void {
  showCode(element("code"), json && element<HTMLInputElement>("json").checked ? json() : snippet());
}

function addSourceTabs({ name }: Scene, panel: Panel): void {
  const { json } = panel;
  element("tabs").addEventListener("change", () => showSource(panel));
  copyOnClick(element("copy"), element("code"));
  showSource(panel);
  if (!json) return;
  const download = element<HTMLAnchorElement>("download");
  element("json-tab").hidden = download.hidden = false;
  download.download = `${name}.json`;
  download.addEventListener("click", () => {
    download.href = `data:application/json,${encodeURIComponent(json())}`;
  });
}

function setPaused(show: Show, isPaused: boolean): void {
  show.isPaused = isPaused;
  element("pause").textContent = isPaused ? "Play" : "Pause";
  show.refresh();
}

function addControls(player: Player, show: Show, panel: Panel, page: PageActions): void {
  const { scene, canvas } = player;
  const filterSwitch = (label: string, filter?: { enabled?: boolean }): HTMLElement[] => {
    if (!filter) return [];
    const change = (enabled: boolean): void => {
      filter.enabled = enabled;
      page.changed();
    };
    return [toggle(label, Boolean(filter.enabled), change)];
  };

  element("controls").append(
    ...panel.controls,
    ...filterSwitch("Bloom", player.bloom),
    ...filterSwitch("Ambient occlusion (SSAO)", player.ssao),
  );
  setPaused(show, show.isPaused);
  element("pause").addEventListener("click", () => setPaused(show, !show.isPaused));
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
  const player = await openPlayer(element("view"), scene);
  if (player instanceof EffectPlayer && player.scene.isHeavy) calibrate(player);
  const { threads } = player.stage.world.stats;
  if (threads > 1) element("threads").textContent = `, ${threads} threads`;
  const show = new Show(player);
  const page: PageActions = {
    changed() {
      showSource(panel);
      show.refresh();
    },
    restarted() {
      player.skip(show.isPaused);
      page.changed();
    },
    resume: () => setPaused(show, false),
  };
  const panel = player instanceof EffectPlayer ? effectPanel(player, page) : gamePanel(player, page);
  show.onReading = (reading) => showReading(reading, panel);
  addSourceTabs(scene, panel);
  addControls(player, show, panel, page);
  document.body.classList.add("ready");
  if (panel.editorLink) Object.assign(element("edit"), { href: await panel.editorLink(), hidden: false });
}

main().catch(showFailure);
