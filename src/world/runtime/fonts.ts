// A web font may come after a `text` shape was drawn with its fallback.
import { redrawText } from "../../compiler/birth/text.js";
import type { CompiledEffect } from "./compiled.js";
import type { RuntimeHandle } from "./handle.js";

/** Later births are in the new letters. An emitter whose particles would stay in the old ones for ever starts afresh. */
function redraw(handle: RuntimeHandle, effect: CompiledEffect): void {
  for (const { shape, life } of handle.runtime ? effect.checked.layers : []) {
    const table = shape.type === "text" && redrawText(shape);
    if (!table) continue;
    const runtime = handle.change();
    const system = runtime.library.systemFor(effect);
    if (system.effect === effect) system.rewrite(table);
    for (const player of life === "forever" ? runtime.players : []) {
      const { row } = player;
      // A replay would lose what `burst` has made.
      if (row?.system === system && row.count > 0 && row.bursts === 0 && !row.isFading)
        runtime.replay(player, 0, "prewarm");
    }
  }
}

/** For an effect that is about to play. */
export function followFonts(handle: RuntimeHandle, effect: CompiledEffect): void {
  for (const { shape } of effect.checked.layers) {
    if (shape.type !== "text") continue;
    const again = (): void => redraw(handle, effect);
    const fonts = globalThis.document?.fonts ?? (globalThis as { fonts?: FontFaceSet }).fonts;
    const load = (): Promise<void> | undefined => fonts?.load(shape.font, shape.text).then(again, again);
    again();
    void load();
    // The style sheet that declares the font may itself be on its way.
    void fonts?.ready.then(load);
  }
}
