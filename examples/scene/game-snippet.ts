import type { GamePlayer } from "../gallery/game-player.js";
import { WORLD_SEED } from "../gallery/staging.js";
import { loop, stagePage, type Assets } from "./snippet.js";

/** A whole page that plays the game as it is set. */
export function gameSnippet(player: GamePlayer, assets: Assets): string {
  const { timeScale } = player.stage.world;
  const lines = [
    "const game = load(stage);",
    ...Array.from(player.hidden, (part) => `game.setVisible("${part}", false);`).sort(),
    "const advance = (seconds) => game.advance(seconds * stage.world.timeScale);",
    ...loop(player.scene),
    ...(timeScale === 1 ? [] : [`stage.world.timeScale = ${timeScale};`]),
  ];
  return stagePage(player, assets, { options: { seed: WORLD_SEED }, lines });
}
