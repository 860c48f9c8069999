// What the sides of the canvas do: the "out modes".
import { isObject } from "../../format/check.js";
import type { Behavior, Layer } from "../../format/generated/public.js";
import { joined } from "../writing.js";
import { isSwitchedOn, type Options } from "./options.js";
import { drawn } from "./values.js";

type Edges = Extract<Behavior, { type: "edges" }>;
type Side = (typeof SIDES)[number];

/** The point that particles fly to or from, as formulas. They have an attribute `pace`. */
export interface Centre {
  way: "inside" | "outside";
  x: string;
  y: string;
}

const SIDES = ["left", "right", "bottom", "top"] as const;
const RESPONSES = { out: "wrap", bounce: "bounce", destroy: "kill", split: "kill", none: "none" } as const;
const MODES = Object.keys(RESPONSES) as (keyof typeof RESPONSES)[];

/** Wholly beyond a side, and not on the way back. */
const LEAVING: Record<Side, string> = {
  left: "x < -(viewWidth + size) / 2 && vx <= 0",
  right: "x > (viewWidth + size) / 2 && vx >= 0",
  bottom: "y < -(viewHeight + size) / 2 && vy <= 0",
  top: "y > (viewHeight + size) / 2 && vy >= 0",
};

export const ANYWHERE = { x: "(random() - 0.5) * viewWidth", y: "(random() - 0.5) * viewHeight" };

/** A particle that has wrapped comes back at a random place along the side. */
const SCATTERING: Layer = {
  attributes: { lastX: "x", lastY: "y" },
  onUpdate: [
    "lastX = abs(x - lastX) > viewWidth",
    "lastY = abs(y - lastY) > viewHeight",
    `x = lastY && !lastX ? ${ANYWHERE.x} : x`,
    `y = lastX && !lastY ? ${ANYWHERE.y} : y`,
    "lastX = x",
    "lastY = y",
  ],
};

/** One that has passed the centre starts again anywhere, and one that has left the view at the centre. */
function radial({ way, x, y }: Centre, startsAgain: boolean): Layer {
  const [dx, dy] = [`(x - ${x})`, `(y - ${y})`];
  const aim = `(length(${dx}, ${dy}) > 0 ? ${way === "inside" ? "-" : ""}pace / length(${dx}, ${dy}) : 0)`;
  const onSpawn = [`vx = length(${dx}, ${dy}) > 0 ? ${dx} * ${aim} : pace`, `vy = ${dy} * ${aim}`];
  const hasEnded =
    way === "inside"
      ? `vx * ${dx} + vy * ${dy} > 0`
      : "max(abs(x) - viewWidth / 2, abs(y) - viewHeight / 2) > size / 2";
  if (!startsAgain) return { onSpawn, killWhen: hasEnded };
  const again =
    way === "outside"
      ? [`x = ended ? ${x} : x`, `y = ended ? ${y} : y`]
      : [
          `x = ended ? ${ANYWHERE.x} : x`,
          `y = ended ? ${ANYWHERE.y} : y`,
          `vx = ended ? ${dx} * ${aim} : vx`,
          `vy = ended ? ${dy} * ${aim} : vy`,
        ];
  return { attributes: { ended: 0 }, onSpawn, onUpdate: [`ended = ${hasEnded}`, ...again] };
}

/** `falls` is the side that gravity pulls to. */
export function edgesOf(
  particles: Options,
  move: Options,
  { centre, falls }: { centre?: Centre; falls?: Side },
): Layer {
  const modes = move.longForm("outModes");
  const isSided = isObject(move.raw("outModes"));
  const usual =
    isSided && modes.has("default")
      ? modes.choice("default", ...MODES)
      : move.shortForm("outModes").choice("outModes", ...MODES);
  const responses = SIDES.map(
    (side) => RESPONSES[isSided && modes.has(side) ? modes.choice(side, ...MODES) : usual],
  );
  // With "none", a particle still dies where it cannot come back.
  const lost = SIDES.filter(
    (side, at) =>
      responses[at] === "none" && (!falls || falls === side) && !isSwitchedOn(move.raw("distance")),
  );
  const isWarped = move.flag("warp");
  if (centre && !responses.includes("bounce")) return radial(centre, responses.includes("wrap"));

  const factors = ["horizontal", "vertical"].map((axis) => {
    if (!responses.includes("bounce")) return 1;
    const factor = particles.group("bounce").group(axis);
    factor.leaveOut("random");
    return drawn(factor.range("value", 1, 0));
  });
  const isAlike =
    responses.every((each) => each === responses[0]) && String(factors[0]) === String(factors[1]);
  const behaviors = (isAlike ? [0] : [0, 1]).map((axis): Edges => {
    const own = responses.slice(2 * axis, 2 * axis + 2);
    const sides = isAlike
      ? { response: own[0] }
      : { response: "none" as const, [SIDES[2 * axis]]: own[0], [SIDES[2 * axis + 1]]: own[1] };
    return {
      type: "edges",
      ...sides,
      bounce: own.includes("bounce") && factors[axis] !== 1 ? factors[axis] : undefined,
    };
  });
  // A trail would show the jump along the side.
  const scatters = responses.includes("wrap") && !isWarped && !move.feature("trail");
  return joined(
    { behaviors: responses.every((each) => each === "none") ? [] : behaviors },
    ...lost.map((side) => ({ killWhen: LEAVING[side] })),
    scatters ? SCATTERING : {},
    centre ? { onSpawn: radial(centre, false).onSpawn } : {},
  );
}
