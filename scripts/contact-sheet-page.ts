// The half of contact-sheet.ts that runs in the browser.
import * as ready from "sparkdrift/effects";
import { bloom } from "sparkdrift/filters";
import { createStage, type Stage, type StageOptions } from "sparkdrift/regl";

export interface Sheet {
  /** All the ready effects, when empty. Moments are in seconds, and rise. */
  subjects: { name: string; moments?: number[] }[];
  /** Of one picture, in pixels. */
  width: number;
  blooms: boolean[];
  background: string;
  seed: number;
  params: Record<string, number | string>;
  /** Leads the emitter round a figure of eight. */
  move: boolean;
  /** Fills the picture with a standing effect. */
  close: boolean;
  /** Leaves the names out, for someone to guess them. */
  blind: boolean;
}

const EFFECTS: Record<string, ready.ReadyEffect> = { ...ready };
const STEP = 1 / 60;
const MOMENTS = { lasting: [0.3, 1.7, 4], once: [0.1, 0.4, 1.2] };
/** The 2D view is that of a canvas 768 by 480, however small the picture. */
const HEIGHT_2D = 480;
const SHAPE = 1.6;

function cameraFor({ meta }: ready.ReadyEffect, close: boolean): StageOptions {
  if (meta.camera === "2d") return { camera: { type: "2d", height: HEIGHT_2D } };
  if (!close || !meta.standing) return {};
  return { camera: { type: "3d", position: { y: 2.6, z: 6.2 }, target: { y: 1.8 } } };
}

/** Plays an effect, and gives a function that advances it to a moment. */
function start(stage: Stage, effect: ready.ReadyEffect, { params, move }: Sheet): (moment: number) => void {
  const own = Object.entries(params).filter(([name]) => name in (effect.params ?? {}));
  const emitter = stage.play(effect, { params: Object.fromEntries(own) });
  const reach = effect.meta.camera === "2d" ? 260 : 5;
  let steps = 0;
  return (moment) => {
    for (; steps < Math.round(moment / STEP); steps++) {
      const angle = 2 * steps * STEP;
      if (move) emitter.moveTo({ x: reach * Math.sin(angle), y: 0.5 * reach * Math.sin(2 * angle) });
      stage.world.update(STEP);
    }
  };
}

/** Gives a PNG as a data URL. */
export async function draw(sheet: Sheet): Promise<string> {
  const { width, blooms, background, seed } = sheet;
  const height = Math.round(width / SHAPE);
  const named: Sheet["subjects"] = sheet.subjects.length
    ? sheet.subjects
    : Object.keys(EFFECTS).map((name) => ({ name }));
  const subjects = named.map(({ name, moments }) => {
    const effect = EFFECTS[name];
    if (!effect)
      throw new Error(`No effect is named "${name}". Expected ${Object.keys(EFFECTS).join(", ")}.`);
    return { name, effect, moments: moments ?? MOMENTS[effect.meta.once ? "once" : "lasting"] };
  });

  const paper = document.createElement("canvas");
  paper.width = width * Math.max(...subjects.map(({ moments }) => moments.length));
  paper.height = height * subjects.length * blooms.length;
  const pen = paper.getContext("2d")!;
  pen.fillStyle = "#8890a0";
  pen.strokeStyle = "#303440";

  const canvas = document.body.appendChild(document.createElement("canvas"));
  canvas.style.cssText = `width: ${width}px; height: ${height}px`;
  for (const [row, { name, effect, moments }] of subjects.entries()) {
    const stage = await createStage(canvas, {
      ...cameraFor(effect, sheet.close),
      background,
      seed,
      autoStart: false,
    });
    const advance = start(stage, effect, sheet);
    const glow = [bloom()];
    for (const [column, moment] of moments.entries()) {
      advance(moment);
      for (const [line, blooming] of blooms.entries()) {
        stage.filters = blooming ? glow : [];
        stage.render();
        const [x, y] = [column * width, (row * blooms.length + line) * height];
        pen.drawImage(canvas, x, y);
        pen.strokeRect(x, y, width, height);
        const label = `${name}, ${moment} s, ${stage.world.count} particles${blooming ? ", bloom" : ""}`;
        pen.fillText(sheet.blind ? `${row + 1}` : label, x + 6, y + height - 6);
      }
    }
    stage.dispose();
  }
  return paper.toDataURL("image/png");
}
