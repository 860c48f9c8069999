import type { Effect, LoadedEffect, World } from "sparkdrift";
import * as effects from "sparkdrift/effects";
import { recall, remember } from "../gallery/address.js";
import { create, element } from "../gallery/dom.js";
import { READY } from "../scenes/index.js";
import { REST_BEFORE_REPLAY } from "../scenes/scene.js";
import { isPlaying } from "./controls.js";
import { placementOf, type Placed } from "./placement.js";

const USUAL_EFFECT = "campfire";
/** The seconds at which a paused scene shows an effect that has no moment of its own. */
const MOMENT = { usual: 4, ofOneShot: 0.3 };

/** Plays what the visitor picks, opens or drops, in the middle of the scene. */
export function offerEffects(world: World): void {
  const ready: Record<string, effects.ReadyEffect> = effects;
  const menu = element<HTMLSelectElement>("effect");
  const input = element<HTMLInputElement>("file");
  const opened = menu.appendChild(create("option", { hidden: true }));
  let playing: LoadedEffect | undefined;

  function play(source: Effect | string): void {
    // Loaded first, so that a bad file leaves the last effect playing.
    const loaded = world.load(source);
    const effect: Placed = typeof source === "string" ? JSON.parse(source.trim()) : source;
    const emitter = world.play(loaded, placementOf(effect));
    if (!isPlaying()) {
      emitter.seek(READY.find((scene) => scene.effect === source)?.moment ?? MOMENT.usual);
      if (emitter.count === 0) emitter.seek(MOMENT.ofOneShot);
    }
    if (playing) world.unload(playing);
    playing = loaded;
    emitter.on("complete", () =>
      setTimeout(() => playing === loaded && emitter.start(), 1000 * REST_BEFORE_REPLAY),
    );
  }

  async function open(file: File | undefined): Promise<void> {
    if (!file) return;
    try {
      play(await file.text());
      Object.assign(opened, { text: file.name, selected: true });
      element("notice").textContent = `Playing ${file.name}`;
    } catch (error) {
      element("notice").textContent =
        `${file.name}: ${error instanceof Error ? error.message : String(error)}`;
    }
  }

  // Those that fit themselves to a box on a page have no place in a scene.
  const offered = Object.entries(ready).filter(([, effect]) => !JSON.stringify(effect).includes("viewWidth"));
  menu.append(...offered.map(([value, { meta }]) => create("option", { value }, meta.title)));
  menu.value = offered.find(([name]) => name === recall("effect"))?.[0] ?? USUAL_EFFECT;
  menu.addEventListener("change", () => {
    play(ready[menu.value]);
    remember("effect", menu.value, USUAL_EFFECT);
    element("notice").textContent = "";
  });
  // Emptied, so that the same file can be opened again after a change.
  input.addEventListener("change", () => void open(input.files?.[0]).then(() => (input.value = "")));
  for (const name of ["dragover", "dragleave", "drop"] as const) {
    addEventListener(name, (event) => {
      event.preventDefault();
      element("frame").classList.toggle("dropping", name === "dragover");
      if (name === "drop") void open(event.dataTransfer?.files[0]);
    });
  }
  play(ready[menu.value]);
}
