import type { ReactNode, SVGProps } from "react";
import { Vector2 } from "three";
import { isWithin, setAt } from "../document/json.js";
import { isShown } from "../document/layers.js";
import { current, editJson, useDocument } from "../document/store.js";
import { emitterPlace, useClock } from "../preview/clock.js";
import { pick, useSession } from "../session.js";
import { drag, nudge } from "../widgets/drag.js";
import { colorOf, RoleIcon } from "../widgets/roles.js";
import { companionsOf, gizmosOf, type Gizmo } from "./gizmo.js";
import { arrowGrips, centerGrip, moved, shapeGrips, type Grip } from "./grips.js";
import { outlineOf } from "./outlines.js";
import { roundLength, type Lens } from "./view.js";

interface HandleProps {
  gizmo: Gizmo;
  all: Gizmo[];
  lens: Lens;
  isPicked: boolean;
}

/** Pixels for each press of an arrow key. */
const NUDGE = 4;

function Handle({ gizmo, all, lens, isPicked }: HandleProps): ReactNode {
  const { label, role } = gizmo.context;
  const center = lens.project(gizmo.center);
  const middle = centerGrip(gizmo, lens);

  function dragGrip(
    grip: Grip,
    moves: boolean,
    by: Vector2,
    keys: { altKey: boolean; ctrlKey: boolean; metaKey: boolean },
  ): void {
    const pixel = lens.project(grip.at).add(by);
    const to = grip.axis ? lens.alongLine(pixel, grip.at, grip.axis) : lens.unproject(pixel, grip.at);
    if (grip === middle && (keys.ctrlKey || keys.metaKey)) {
      const cell = roundLength(lens.view.span, 1 / 16);
      to.divideScalar(cell).round().multiplyScalar(cell);
    }
    let effect = setAt(current().json, gizmo.path, grip.drag(to));
    for (const other of moves && !keys.altKey ? companionsOf(gizmo, all) : [])
      effect = setAt(effect, other.path, moved(other, to.clone().sub(grip.at), lens));
    editJson(effect, undefined, gizmo.id);
  }

  const pointer = (grip: Grip, moves: boolean): SVGProps<SVGGElement> => ({
    onPointerDown(event) {
      if (event.button !== 0) return;
      pick(gizmo.path);
      drag(event, (dx, dy, keys) => dragGrip(grip, moves, new Vector2(dx, dy), keys));
    },
  });

  const control = (grip: Grip, moves: boolean): SVGProps<SVGGElement> => ({
    ...pointer(grip, moves),
    role: "button",
    tabIndex: 0,
    "aria-label": `${label} ${grip.name}`,
    transform: `translate(${lens.project(grip.at).toArray().join(" ")})`,
    onKeyDown(event) {
      if (event.key === "Enter") pick(gizmo.path);
      nudge(event, (dx, dy) => {
        pick(gizmo.path);
        dragGrip(grip, moves, new Vector2(dx, dy).multiplyScalar(NUDGE), event);
      });
    },
  });

  const outline = outlineOf(gizmo, lens);
  const isAhead = (grip: Grip): boolean => lens.pixelAt(grip.at) > 0;
  return (
    <g className="handle" data-picked={isPicked} data-path={gizmo.id} color={colorOf(role)}>
      <g {...pointer(middle, true)}>
        <path className="reach" d={outline} />
        <path className="outline" d={outline} strokeDasharray={role === "region" ? "5 4" : undefined} />
      </g>
      {isPicked &&
        arrowGrips(gizmo, lens)
          .filter(isAhead)
          .map((grip) => {
            const way = lens.project(grip.at).sub(center);
            return (
              <g key={grip.name} className={`arrow axis-${grip.name}`} {...control(grip, true)}>
                <g transform={`rotate(${(way.angle() * 180) / Math.PI})`}>
                  <path className="reach" d={`M${Math.min(0, 14 - way.length())} 0H6`} />
                  <path d={`M${Math.min(0, 12 - way.length())} 0H0M-4 -4L6 0L-4 4Z`} />
                </g>
              </g>
            );
          })}
      {isAhead(middle) && (
        <g className="center" {...control(middle, true)}>
          <circle r={10} />
          <RoleIcon role={role} x={-6} y={-6} size={12} />
          <text x={14} y={22}>
            {label}
          </text>
        </g>
      )}
      {isPicked &&
        shapeGrips(gizmo, lens)
          .filter(isAhead)
          .map((grip) => (
            <g key={grip.name} className="grip" {...control(grip, false)}>
              <circle className="reach" r={2} />
              <rect x={-4} y={-4} width={8} height={8} rx={grip.axis ? 1.5 : 4} />
              <text x={9} y={-7}>
                {grip.name}
              </text>
            </g>
          ))}
    </g>
  );
}

export function Handles({ lens }: { lens: Lens }): ReactNode {
  const { json, visibility } = useDocument(({ now }) => now);
  const layer = useSession((session) => session.layer);
  const picked = useSession((session) => session.picked?.path);
  const all = gizmosOf(json, useClock(emitterPlace));
  const chosen =
    all.find(({ id }) => id === picked) ??
    all.find(({ id }) => picked?.includes("behaviors[") && isWithin(id, picked));
  // Other layers' emitters would pile up at the origin, and are a click away in the list.
  const shown = all.filter(
    ({ context }) =>
      context.layer === layer || (context.role !== "emitter" && isShown(visibility, context.layer)),
  );
  const rank = (gizmo: Gizmo): number => (gizmo === chosen ? 2 : Number(gizmo.context.layer === layer));
  return shown
    .toSorted((a, b) => rank(a) - rank(b))
    .map((gizmo) => (
      <g key={gizmo.id} opacity={rank(gizmo) ? 1 : 0.4}>
        <Handle gizmo={gizmo} all={all} lens={lens} isPicked={gizmo === chosen} />
      </g>
    ));
}
