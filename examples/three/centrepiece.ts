import type { Effect, LoadedEffect, World } from "sparkdrift";
import * as effects from "sparkdrift/effects";
import { create, element } from "../gallery/dom.js";

/** In 2D a unit is a pixel. This many of them make one of the scene's. */
const PIXELS = 90;
/** Of an effect that does not stand on the ground. */
const HEIGHT = 2.4;
/** Milliseconds from the end of an effect to its next playing. */
const REST = 600;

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
    const { meta, dimensions } = typeof source === "string" ? JSON.parse(source.trim()) : source;
    const isFlat = meta?.camera ? meta.camera === "2d" : dimensions === 2;
    const position = { y: meta?.standing ? 0 : HEIGHT };
    const emitter = world.play(loaded, { position, scale: isFlat ? 1 / PIXELS : 1 });
    if (playing) world.unload(playing);
    playing = loaded;
    emitter.on("complete", () => setTimeout(() => playing === loaded && emitter.start(), REST));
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

  menu.append(...Object.entries(ready).map(([value, { meta }]) => create("option", { value }, meta.title)));
  menu.value = "campfire";
  menu.addEventListener("change", () => {
    play(ready[menu.value]);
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
  play(effects.campfire);
}
