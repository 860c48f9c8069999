import { Download } from "lucide-react";
import { useEffect, useState, type ReactNode } from "react";
import type { CameraOptions } from "sparkdrift/regl";
import { clamp } from "../document/json.js";
import { useClock, useLength } from "../preview/clock.js";
import { FPS } from "../preview/replay.js";
import { currentTake } from "../preview/player.js";
import { shoot } from "../preview/studio.js";
import { attempt, useSession } from "../session.js";
import { cameraOf, useView } from "../viewport/view.js";
import { NumberInput } from "../widgets/inputs.js";
import { Modal } from "../widgets/popups.js";
import { useFileName } from "./save.js";
import { download, stemOf } from "./transfer.js";

/** A label, a unit, and the least and most of each setting. */
const SETTINGS = {
  width: ["Width", "px", 8, 4096],
  height: ["Height", "px", 8, 4096],
  columns: ["Columns", "", 1, 16],
  rows: ["Rows", "", 1, 16],
  from: ["From", "s", 0, 600],
  to: ["To", "s", 0, 600],
} as const;
type Settings = Record<keyof typeof SETTINGS, number>;

/** Pixels along a side that every browser's canvas and most GPUs can hold. */
const LARGEST_SHEET = 8192;

/** The viewport's camera, widened for a cell that is narrower than the viewport, so that the sides are kept. */
function cameraFor(aspect: number): CameraOptions {
  const view = useView.getState();
  const camera = cameraOf(view);
  const factor = Math.max(1, view.width / view.height / aspect);
  if (camera.type === "2d") return { ...camera, height: camera.height! * factor };
  return { ...camera, fov: (Math.atan(Math.tan((camera.fov! * Math.PI) / 360) * factor) * 360) / Math.PI };
}

function render({ width, height, columns, rows, from, to }: Settings, isClear: boolean): Promise<Blob> {
  const { background, bloom } = useSession.getState();
  const [take, count] = [currentTake(), columns * rows];
  // Each cell shows the end of its share of the time, since most effects are empty at 0.
  const takes = Array.from({ length: count }, (_, at) => ({
    take,
    frame: Math.round((from + ((to - from) * (at + 1)) / count) * FPS),
  }));
  return shoot({
    takes,
    camera: cameraFor(width / height),
    width,
    height,
    columns,
    bloom,
    background: isClear ? "transparent" : background,
  });
}

export function ExportDialog(): ReactNode {
  const [length, name] = [useLength(), stemOf(useFileName())];
  const [kinds, setKinds] = useState(() => {
    const [{ width, height }, now] = [useView.getState(), useClock.getState().frame / FPS];
    const sheet = { width: 256, height: 256, columns: 4, rows: 4, from: 0, to: Math.min(length, 2) };
    return { Picture: { width, height, columns: 1, rows: 1, from: now, to: now }, "Sprite sheet": sheet };
  });
  const [kind, setKind] = useState<keyof typeof kinds>("Picture");
  const [isClear, setClear] = useState(false);
  const [result, setResult] = useState<{ blob: Blob; url: string }>();
  const settings = kinds[kind];
  const [wide, high] = [settings.width * settings.columns, settings.height * settings.rows];
  const isTooLarge = Math.max(wide, high) > LARGEST_SHEET;

  useEffect(() => useClock.setState({ playing: false }), []);
  useEffect(() => {
    let [url, isStale] = ["", false];
    const draw = async (): Promise<void> => {
      const blob = await render(settings, isClear);
      if (!isStale) setResult({ blob, url: (url = URL.createObjectURL(blob)) });
    };
    const timer = setTimeout(() => isTooLarge || attempt("The picture cannot be drawn", draw), 200);
    return () => {
      isStale = true;
      clearTimeout(timer);
      setResult(undefined);
      URL.revokeObjectURL(url);
    };
  }, [settings, isClear]);

  const shown = (Object.keys(SETTINGS) as (keyof Settings)[]).slice(0, kind === "Picture" ? 2 : undefined);
  return (
    <Modal title="Export a PNG" wide>
      <div className="export">
        <div className="proof checkered">
          {result ? (
            <img src={result.url} alt="The export" />
          ) : (
            <p>{isTooLarge ? `A sheet can be ${LARGEST_SHEET} pixels across at most.` : "Drawing…"}</p>
          )}
        </div>
        <div className="stack">
          <div className="segments">
            {(["Picture", "Sprite sheet"] as const).map((each) => (
              <button key={each} aria-pressed={each === kind} onClick={() => setKind(each)}>
                {each}
              </button>
            ))}
          </div>
          {shown.map((key) => {
            const [label, unit, min, max] = SETTINGS[key];
            const set = (value: number): void =>
              setKinds({
                ...kinds,
                [kind]: { ...settings, [key]: clamp(unit === "s" ? value : Math.round(value), min, max) },
              });
            return (
              <div key={key} className="row">
                <span className="label">{label}</span>
                <NumberInput
                  {...{ label, unit, min }}
                  whole={unit !== "s"}
                  value={settings[key]}
                  onChange={set}
                />
              </div>
            );
          })}
          <label className="line-up">
            <input type="checkbox" checked={isClear} onChange={() => setClear(!isClear)} /> Transparent
            background
          </label>
          <p>
            {wide} × {high} pixels, with all that the viewport shows.
          </p>
          <span className="spacer" />
          <button
            className="button primary"
            disabled={!result}
            onClick={() =>
              download(
                `${name}${kind === "Picture" ? "" : `-${settings.columns}x${settings.rows}`}.png`,
                result!.blob,
              )
            }
          >
            <Download size={14} /> Download
          </button>
        </div>
      </div>
    </Modal>
  );
}
