import type { Scene } from "../scenes/scene.js";
import { EffectPlayer } from "./effect-player.js";
import { GamePlayer } from "./game-player.js";

export function openPlayer(canvas: HTMLCanvasElement, scene: Scene): Promise<EffectPlayer | GamePlayer> {
  return "load" in scene ? GamePlayer.open(canvas, scene) : EffectPlayer.open(canvas, scene);
}
