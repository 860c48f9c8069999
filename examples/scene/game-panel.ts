import { create } from "../gallery/dom.js";
import type { GamePlayer } from "../gallery/game-player.js";
import { slider, toggle } from "./controls.js";
import { gameSnippet } from "./game-snippet.js";
import type { PageActions, Panel } from "./panel.js";
import type { Assets } from "./snippet.js";

const keyOf = (part: string): string => part.toLowerCase().replaceAll(" ", "-");

/** The speed of a game's time, a switch for each of its parts, and its counters. */
export function gamePanel(player: GamePlayer, assets: Assets, page: PageActions): Panel {
  const { scene, stage } = player;
  const parts = scene.parts.map((part) =>
    toggle(keyOf(part), part, true, (visible) => {
      player.setVisible(part, visible);
      page.changed();
    }),
  );
  return {
    controls: [
      slider("timeScale", 1, 0, 2, (timeScale) => {
        stage.world.timeScale = timeScale;
        page.changed();
      }),
      create("div", { className: "parts" }, ...parts),
    ],
    sources: { Code: () => gameSnippet(player, assets) },
    counters: () => player.game.counters(),
  };
}
