// Keeps the viewport's canvas in step with the document, the clock and the view.
import { shallow } from "zustand/shallow";
import type { JsonObject } from "../document/json.js";
import { current } from "../document/store.js";
import { attempt, dismiss, notify, useSession } from "../session.js";
import { gizmosOf } from "../viewport/gizmo.js";
import { cameraOf, useView } from "../viewport/view.js";
import { advance, useClock } from "./clock.js";
import { Obstacles } from "./obstacles.js";
import { playable } from "./playable.js";
import { Playback } from "./playback.js";
import { FPS, placeAt, type Take } from "./replay.js";
import { supplyTextures } from "./textures.js";
import { fillsView, viewportOf } from "./viewport.js";

const MOST_FRAMES_AT_ONCE = 6;
/** Milliseconds that an edit may spend on replay while playing. A heavier effect goes on from an earlier moment. */
const REPLAY_BUDGET = 120;

let shown: { from: unknown[]; effect: JsonObject } | undefined;

export function currentTake(): Take {
  const { good, visibility } = current();
  const { allowed } = useSession.getState();
  const from = [good, visibility, allowed];
  if (!shown || !shallow(from, shown.from)) shown = { from, effect: playable(good, visibility, allowed) };
  const { seed, way, pointers } = useClock.getState();
  const viewport = fillsView(good) ? viewportOf(useView.getState()) : undefined;
  return { effect: shown.effect, seed, way, pointers, viewport };
}

/** Plays on a canvas until the function that it gives is called. */
export function play(canvas: HTMLCanvasElement): () => void {
  let playback: Playback | undefined;
  let request = 0;
  let isStopped = false;
  let [before, owed, frameCost] = [0, 0, 0];
  let drawn: unknown[] = [];
  let effect: JsonObject | undefined;
  const obstacles = new Obstacles();
  let removeObstacles: (() => void) | undefined;

  function draw(on: Playback): void {
    const take = currentTake();
    if (take.effect !== effect) {
      effect = take.effect;
      void supplyTextures(on.stage, effect).then((lines) => {
        drawn = [];
        if (effect !== take.effect) return;
        if (lines.length === 0) dismiss("textures");
        else
          notify({
            topic: "textures",
            tone: "warning",
            lasts: "state",
            title: "A texture is missing",
            lines,
          });
      });
      const { playing, frame } = useClock.getState();
      const affordable = Math.max(2 * FPS, REPLAY_BUDGET / frameCost);
      // Back by half, or under a drag it would stand still at the limit.
      if (playing && frame > affordable) useClock.setState({ frame: Math.round(affordable / 2) });
    }
    const { frame } = useClock.getState();
    const view = useView.getState();
    const { bloom, background, reference, handles } = useSession.getState();
    const state = [effect, take.seed, take.way, frame, view, bloom, background, reference, handles];
    if (shallow(state, drawn)) return;
    drawn = state;
    const began = performance.now();
    const steps = on.show(take, frame);
    if (steps >= FPS) frameCost = (performance.now() - began) / steps;
    on.stage.camera = cameraOf(view);
    on.background = reference ? "transparent" : background;
    on.bloom.enabled = bloom;
    const gizmos = handles ? gizmosOf(effect, placeAt(take.way, frame)) : [];
    obstacles.gizmos = gizmos.filter(({ type, context }) => type === "mesh" && context.role !== "emitter");
    if (obstacles.gizmos.length) removeObstacles ??= on.stage.add(obstacles);
    else removeObstacles = void removeObstacles?.();
    on.stage.render();
    useClock.setState({ count: on.emitter!.count, collected: on.emitter!.collected });
  }

  function tick(time: number): void {
    request = requestAnimationFrame(tick);
    owed = useClock.getState().playing
      ? Math.min(owed + ((time - before) * FPS) / 1000, MOST_FRAMES_AT_ONCE)
      : 0;
    before = time;
    // Rounding, where flooring would now and then give a 60 Hz display no step and then two.
    const frames = Math.round(owed);
    owed -= frames;
    if (frames > 0) advance(frames);
    void attempt("The effect cannot be drawn", () => draw(playback!));
  }

  void attempt(
    "The viewport cannot start",
    async () => {
      playback = await Playback.on(canvas);
      if (isStopped) playback.stage.dispose();
      else request = requestAnimationFrame(tick);
    },
    "state",
  );

  return () => {
    isStopped = true;
    cancelAnimationFrame(request);
    playback?.stage.dispose();
  };
}
