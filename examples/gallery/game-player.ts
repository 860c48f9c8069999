import type { Stage } from "sparkdrift/regl";
import type { Game, GameScene } from "../scenes/scene.js";
import { openStage, Player } from "./player.js";

/** Runs a game's loop. */
export class GamePlayer extends Player<GameScene> {
  game: Game;
  /** The parts that are not shown. */
  readonly hidden = new Set<string>();

  static async open(canvas: HTMLCanvasElement, scene: GameScene): Promise<GamePlayer> {
    return new GamePlayer(canvas, await openStage(canvas, scene), scene);
  }

  private constructor(canvas: HTMLCanvasElement, stage: Stage, scene: GameScene) {
    super(canvas, stage, scene);
    this.game = scene.load(stage);
  }

  get count(): number {
    return this.stage.world.count;
  }

  /** A part stays hidden through a restart. */
  setVisible(part: string, visible: boolean): void {
    if (visible) this.hidden.delete(part);
    else this.hidden.add(part);
    this.game.setVisible(part, visible);
  }

  restart(): void {
    this.game.dispose();
    this.time = 0;
    this.game = this.scene.load(this.stage);
    for (const part of this.hidden) this.game.setVisible(part, false);
  }

  protected step(seconds: number): void {
    const { world } = this.stage;
    this.game.advance(seconds * world.timeScale);
    world.update(seconds);
  }
}
