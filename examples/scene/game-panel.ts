import { create } from "../gallery/dom.js";
import type { GamePlayer } from "../gallery/game-player.js";
import { onCanvas } from "../scenes/html.js";
import { slider, toggle } from "./controls.js";
import type { PageActions, Panel } from "./panel.js";

const keyOf = (part: string): string => part.toLowerCase().replaceAll(" ", "-");

/** The speed of a game's time, a switch for each of its parts, and its counters. */
export function gamePanel(player: GamePlayer, page: PageActions): Panel {
  const { scene, stage } = player;
  const parts = scene.parts.map((part) =>
    toggle(keyOf(part), part, true, (visible) => {
      player.setVisible(part, visible);
      page.changed();
    }),
  );
  return {
    controls: [
      slider("timeScale", 1, 0, 2, (timeScale) => (stage.world.timeScale = timeScale)),
      create("div", { className: "parts" }, ...parts),
    ],
    sources: { Code: () => onCanvas(scene.snippet) },
    counters: () => player.game.counters(),
  };
}
