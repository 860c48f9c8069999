import {
  useEffect,
  useLayoutEffect,
  useRef,
  type KeyboardEvent,
  type PointerEvent,
  type ReactNode,
} from "react";
import { Vector2, Vector3 } from "three";
import { clamp } from "../document/json.js";
import { useDocument } from "../document/store.js";
import { bytesOf } from "../inspector/gradient.js";
import { emitterPlace, useClock } from "../preview/clock.js";
import { play } from "../preview/player.js";
import { needsTravel } from "../preview/timing.js";
import { fillsView, viewportOf } from "../preview/viewport.js";
import { useSession } from "../session.js";
import { drag, nudge } from "../widgets/drag.js";
import { hexOf } from "../widgets/hex.js";
import { Figure } from "./figure.js";
import { cellOf, Grid } from "./grid.js";
import { Handles } from "./handles.js";
import { Notices } from "./notices.js";
import { ViewportTools } from "./tools.js";
import { frameEffect, Lens, resetView, useView } from "./view.js";

function steer(lens: Lens, dx: number, dy: number, pans: boolean): void {
  const { flat, target, yaw, pitch } = lens.view;
  if (flat || pans)
    useView.setState({ target: lens.unproject(lens.project(target).sub({ x: dx, y: dy }), target) });
  else useView.setState({ yaw: yaw - dx / 160, pitch: clamp(pitch + dy / 160, -1.55, 1.55) });
}

const zoom = (factor: number): void =>
  useView.setState(({ span }) => ({ span: clamp(span * factor, 1e-3, 1e7) }));

function holdEmitter(lens: Lens, pixel: Vector2): void {
  const held = lens.unproject(pixel, new Vector3().copy(emitterPlace(useClock.getState())));
  useClock.setState({ held, playing: true });
}

/** A frame later, so that the player sees even the briefest hold. */
const releaseEmitter = (): unknown =>
  setTimeout(() => requestAnimationFrame(() => useClock.setState({ held: undefined })), 40);

/** Whether lines must be dark to be seen on it. The weights are those of Rec. 709 luma. */
function isLight(background: string): boolean {
  const [red, green, blue, alpha] = bytesOf(hexOf(background));
  return (0.2126 * red + 0.7152 * green + 0.0722 * blue) * (alpha / 255) > 140;
}

function Readout(): ReactNode {
  const count = useClock((clock) => clock.count);
  const collected = useClock((clock) => clock.collected);
  const span = useView((view) => view.span);
  return (
    <div className="readout">
      <span>
        <b data-readout="count">{count.toLocaleString("en")}</b> particles
      </span>
      {collected > 0 && (
        <span>
          <b data-readout="collected">{collected.toLocaleString("en")}</b> collected
        </span>
      )}
      <span>
        grid <b>{Number(cellOf(span).toPrecision(1))}</b> u
      </span>
    </div>
  );
}

function EmitterMark({ lens }: { lens: Lens }): ReactNode {
  const { x, y } = lens.project(new Vector3().copy(useClock(emitterPlace)));
  return (
    <path className="emitter-mark" transform={`translate(${x} ${y})`} d="M-14 0h8M6 0h8M0 -14v8M0 6v8" />
  );
}

/** The sides of `world.viewport`, which stay about the origin when the view is panned or turned. */
function ViewEdges({ lens }: { lens: Lens }): ReactNode {
  const { width, height } = viewportOf(lens.view);
  const corners = [0, 1, 3, 2, 0].map(
    (at) => new Vector3(((at & 1) - 0.5) * width, ((at >> 1) - 0.5) * height),
  );
  return <path className="view-edges" d={lens.trace(corners)} />;
}

export function Viewport(): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { grid, handles, tool, background, reference, figure } = useSession();
  const origin = useDocument(({ now }) => now.origin);
  const dimensions = useDocument(({ now }) => now.good.dimensions);
  const isFilled = useDocument(({ now }) => fillsView(now.good));
  const lens = new Lens(useView());

  useEffect(() => play(canvas.current!), []);
  useLayoutEffect(() => {
    const element = canvas.current!;
    const measure = (): void =>
      useView.setState({ width: element.clientWidth || 1, height: element.clientHeight || 1 });
    const observer = new ResizeObserver(measure);
    measure();
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    const { good } = useDocument.getState().now;
    resetView(good);
    useSession.setState({ tool: needsTravel(good) ? "emitter" : "select" });
  }, [origin, dimensions]);

  useLayoutEffect(() => {
    if (isFilled) frameEffect(useDocument.getState().now.good);
  }, [isFilled]);

  function onPointerMove({ currentTarget, clientX, clientY }: PointerEvent): void {
    const { left, top } = currentTarget.getBoundingClientRect();
    useClock.setState({
      pointer: lens.unproject(new Vector2(clientX - left, clientY - top), lens.view.target),
    });
  }

  function onPointerDown(event: PointerEvent): void {
    if (tool === "emitter" && event.button === 0) {
      const { left, top } = event.currentTarget.getBoundingClientRect();
      const hold = (dx: number, dy: number): void =>
        holdEmitter(lens, new Vector2(event.clientX - left + dx, event.clientY - top + dy));
      hold(0, 0);
      return drag(event, hold, releaseEmitter);
    }
    const pans = event.button !== 0 || event.shiftKey;
    drag(
      event,
      (dx, dy) => steer(lens, dx, dy, pans),
      (hasMoved) => hasMoved || useSession.setState({ picked: undefined }),
    );
  }

  function onKeyDown(event: KeyboardEvent): void {
    if ("+=-".includes(event.key) && !event.ctrlKey && !event.metaKey)
      zoom(event.key === "-" ? 1.2 : 1 / 1.2);
    nudge(event, (dx, dy) => {
      if (tool === "select") return steer(lens, 12 * dx, 12 * dy, event.altKey);
      const from = lens.project(new Vector3().copy(emitterPlace(useClock.getState())));
      holdEmitter(lens, from.add({ x: 12 * dx, y: 12 * dy }));
      releaseEmitter();
    });
  }

  const hint =
    tool === "emitter"
      ? "Drag to carry the emitter about"
      : lens.view.flat
        ? "Drag to pan · scroll to zoom"
        : "Drag to orbit · Shift-drag to pan · scroll to zoom";
  return (
    <main className="viewport">
      <ViewportTools />
      <div className="picture checkered">
        {reference && <img src={reference} alt="Reference" style={{ background }} />}
        <canvas ref={canvas} />
        <svg
          className="overlay"
          role="application"
          aria-label="Viewport"
          tabIndex={0}
          data-tool={tool}
          data-light={isLight(background)}
          onPointerDown={onPointerDown}
          onPointerMove={onPointerMove}
          onPointerLeave={() => useClock.setState({ pointer: undefined })}
          onKeyDown={onKeyDown}
          onWheel={(event) => zoom(Math.exp(clamp(event.deltaY, -200, 200) / 800))}
          onContextMenu={(event) => event.preventDefault()}
        >
          {grid && <Grid lens={lens} />}
          {isFilled && handles && <ViewEdges lens={lens} />}
          {figure && <Figure lens={lens} height={figure} />}
          {tool === "emitter" ? <EmitterMark lens={lens} /> : handles && <Handles lens={lens} />}
        </svg>
        <Readout />
        <p className="hint">{hint}</p>
        <Notices />
      </div>
    </main>
  );
}
