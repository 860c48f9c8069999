import { linkTo } from "../../src/editor/files/link.js";
import type { EffectPlayer } from "../gallery/effect-player.js";
import { withDefaults, type Params } from "../gallery/params.js";
import type { EffectScene } from "../scenes/scene.js";
import { paramControls, toggle } from "./controls.js";
import { effectSnippet, tagSnippet } from "./effect-snippet.js";
import { toJson } from "./literal.js";
import type { PageActions, Panel } from "./panel.js";
import { addHandles, followPointer } from "./pointing.js";
import type { Assets } from "./snippet.js";

function hintFor({ handles, pointer }: EffectScene): string | undefined {
  if (handles) return "Drag a handle, or tab to it and use the arrow keys";
  if (pointer === "burst") return "Click or tap, or use the arrow keys and Enter";
  return pointer === "follow" ? "Move the pointer, or use the arrow keys" : undefined;
}

/** The effect's file, as the visitor has tuned it. */
const fileOf = ({ effect, params }: EffectPlayer): string => toJson(withDefaults(effect, params));

/** The editor knows the ready effects by name. Any other, and a tuned one, travels in the link. */
async function editorLink(player: EffectPlayer): Promise<string> {
  const { scene, effect } = player;
  const file = fileOf(player);
  const isKnown = scene.isReady && file === toJson(effect);
  return `../editor/${isKnown ? `?effect=${scene.name}` : new URL(await linkTo(file)).hash}`;
}

/** The params of one effect, its handles and its pointer. */
export function effectPanel(player: EffectPlayer, assets: Assets, page: PageActions): Panel {
  const { scene, effect } = player;
  const { variant } = scene;
  const setParams = (params: Params): void => {
    player.setParams(params);
    page.retuned();
  };
  const controls = paramControls(player, setParams);
  if (variant) {
    const choose = (isOn: boolean): void => {
      player.restart(isOn ? variant.effect : effect);
      page.restarted();
    };
    controls.push(toggle("variant", variant.label, false, choose));
  }
  addHandles(player, setParams);
  if (scene.pointer) followPointer(player, page.resume);
  return {
    controls,
    hint: hintFor(scene),
    takesPointer: Boolean(scene.pointer),
    sources: {
      Code: () => effectSnippet(player, assets),
      // An element plays at its centre, so it would cut off an effect that the scene has to move.
      ...(scene.isReady && !scene.position && { Tag: () => tagSnippet(player) }),
      JSON: () => fileOf(player),
    },
    editorLink: () => editorLink(player),
  };
}
