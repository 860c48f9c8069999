import { linkTo } from "../../src/editor/files/link.js";
import type { EffectPlayer } from "../gallery/effect-player.js";
import type { Params } from "../gallery/params.js";
import type { EffectScene } from "../scenes/scene.js";
import { paramControls, toggle } from "./controls.js";
import type { PageActions, Panel } from "./panel.js";
import { addHandles, followPointer } from "./pointing.js";
import { snippet, toJson } from "./snippet.js";

function hintFor({ handles, pointer }: EffectScene): string | undefined {
  if (handles) return "Drag a handle, or tab to it and use the arrow keys";
  if (pointer === "burst") return "Click or tap, or use the arrow keys and Enter";
  return pointer === "follow" ? "Move the pointer, or use the arrow keys" : undefined;
}

/** The editor knows the ready effects by name. Any other travels in the link. */
async function editorLink({ scene, effect }: EffectPlayer): Promise<string> {
  return `../editor/${scene.isReady ? `?effect=${scene.name}` : new URL(await linkTo(toJson(effect))).hash}`;
}

/** The params of one effect, its handles and its pointer. */
export function effectPanel(player: EffectPlayer, page: PageActions): Panel {
  const { scene, effect } = player;
  const { variant } = scene;
  const setParams = (params: Params): void => {
    player.setParams(params);
    page.changed();
  };
  const controls = paramControls(player, setParams);
  if (variant) {
    const choose = (isOn: boolean): void => {
      player.restart(isOn ? variant.effect : effect);
      page.restarted();
    };
    controls.push(toggle(variant.label, false, choose));
  }
  addHandles(player, setParams);
  if (scene.pointer) followPointer(player, page.resume);
  return {
    controls,
    hint: hintFor(scene),
    takesPointer: Boolean(scene.pointer),
    snippet: () => snippet(player),
    json: () => toJson(player.effect),
    // The editor would open a heavy scene at its full count.
    editorLink: scene.isHeavy ? undefined : () => editorLink(player),
  };
}
