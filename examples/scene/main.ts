import { linkTo } from "../editor/files/link.js";
import { calibrate } from "../gallery/calibrate.js";
import { copyOnClick, showCode } from "../gallery/code.js";
import { element, showFailure } from "../gallery/dom.js";
import type { Params } from "../gallery/params.js";
import { Player } from "../gallery/player.js";
import { Show, type Reading } from "../gallery/show.js";
import { SCENES } from "../scenes/index.js";
import type { Scene } from "../scenes/scene.js";
import { paramControls, toggle } from "./controls.js";
import { steer } from "./gestures.js";
import { addHandles, followPointer } from "./pointing.js";
import { snippet, toJson } from "./snippet.js";

function hintFor({ handles, pointer, view }: Scene): string {
  if (handles) return "Drag a handle, or tab to it and use the arrow keys";
  if (pointer === "burst") return "Click or tap, or use the arrow keys and Enter";
  if (pointer === "follow") return "Move the pointer, or use the arrow keys";
  return view.type === "3d" ? "Drag or use the arrow keys to orbit · Scroll, pinch, + or − to zoom" : "";
}

function introduce(scene: Scene): void {
  document.title = `${scene.title} · Sparkdrift`;
  element("title").textContent = scene.title;
  element("description").textContent = scene.description;
  element("hint").textContent = hintFor(scene);
  element("view").ariaLabel = `${scene.title}. ${hintFor(scene)}`;
  for (const [id, step] of Object.entries({ previous: -1, next: 1 })) {
    const other = SCENES.at((SCENES.indexOf(scene) + step) % SCENES.length)!;
    Object.assign(element(id), {
      href: `?name=${other.name}`,
      title: other.title,
      ariaLabel: `${id}: ${other.title}`,
    });
  }
}

/** The editor knows the ready effects by name. Any other travels in the link. */
async function linkToEditor({ scene, effect }: Player): Promise<void> {
  const where = scene.isReady ? `?effect=${scene.name}` : new URL(await linkTo(toJson(effect))).hash;
  Object.assign(element("edit"), { href: `../editor/${where}`, hidden: false });
}

function showReading({ particles, simulate, draw, fps }: Reading): void {
  element("particles").textContent = particles.toLocaleString("en");
  element("simulate").textContent = simulate.toFixed(simulate < 10 ? 2 : 1);
  element("draw").textContent = draw.toFixed(1);
  element("fps").textContent = fps.toFixed(0);
}

/** Fills the code tabs. Returns a function that brings them up to date. */
function showSource(player: Player): () => void {
  const download = element<HTMLAnchorElement>("download");
  const update = (): void => {
    const isJson = element<HTMLInputElement>("json").checked;
    showCode(element("code"), isJson ? toJson(player.effect) : snippet(player));
  };
  element("tabs").addEventListener("change", update);
  copyOnClick(element("copy"), element("code"));
  download.download = `${player.scene.name}.json`;
  download.addEventListener("click", () => {
    download.href = `data:application/json,${encodeURIComponent(toJson(player.effect))}`;
  });
  update();
  return update;
}

function addControls(player: Player, show: Show): void {
  const { scene, effect } = player;
  const { variant } = scene;
  const updateSource = showSource(player);
  const changed = (): void => {
    updateSource();
    show.refresh();
  };
  const setParams = (params: Params): void => {
    player.setParams(params);
    changed();
  };
  const restart = (next = player.effect): void => {
    player.restart(next);
    player.skip(show.isPaused);
    changed();
  };
  const setPaused = (isPaused: boolean): void => {
    show.isPaused = isPaused;
    element("pause").textContent = isPaused ? "Play" : "Pause";
    show.refresh();
  };
  const filterSwitch = (label: string, filter?: { enabled?: boolean }): HTMLElement[] => {
    if (!filter) return [];
    const change = (enabled: boolean): void => {
      filter.enabled = enabled;
      changed();
    };
    return [toggle(label, Boolean(filter.enabled), change)];
  };

  element("controls").append(
    ...paramControls(player, setParams),
    ...(variant ? [toggle(variant.label, false, (on) => restart(on ? variant.effect : effect))] : []),
    ...filterSwitch("Bloom", player.bloom),
    ...filterSwitch("Ambient occlusion (SSAO)", player.ssao),
  );
  setPaused(show.isPaused);
  element("pause").addEventListener("click", () => setPaused(!show.isPaused));
  element("restart").addEventListener("click", () => restart());
  addEventListener("resize", () => show.refresh());
  addHandles(player, setParams);
  if (scene.pointer) followPointer(player, () => setPaused(false));
  else if (scene.view.type === "3d") steer(player.framing, player.canvas);
}

async function main(): Promise<void> {
  const name = new URLSearchParams(location.search).get("name") ?? SCENES[0].name;
  const scene = SCENES.find((candidate) => candidate.name === name);
  if (!scene) {
    element("notice").textContent = `There is no scene named "${name}". The gallery lists them all.`;
    return;
  }
  introduce(scene);
  const player = await Player.open(element("view"), scene);
  if (scene.isHeavy) calibrate(player);
  const { threads } = player.stage.world.stats;
  if (threads > 1) element("threads").textContent = `, ${threads} threads`;
  const show = new Show(player);
  show.onReading = showReading;
  addControls(player, show);
  document.body.classList.add("ready");
  // The editor would open a heavy scene at its full count.
  if (!scene.isHeavy) await linkToEditor(player);
}

main().catch(showFailure);
