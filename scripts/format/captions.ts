// What the schema tells a form about a key beyond the table: a title with its unit, and help where the table has none.
// A key is looked up as `owner.key` and then by name alone, so a new behaviour's `radius` needs no entry.

/** `u` is the effect's unit of length. */
const UNITS: Record<string, string[]> = {
  s: ["delay", "duration", "prewarm", "life", "time", "interval", "stretch"],
  "°": ["spread", "rotation", "angle", "arc"],
  "°/s": ["spin"],
  "/s": ["rate", "fps", "decay", "ChangingRate.start"],
  "/u": ["perDistance", "frequency"],
  u: ["position", "radius", "innerRadius", "size", "from", "to", "offset", "softening", "softness"],
  "u/s": ["speed", "velocity", "minImpact", "speedLimit.min", "speedLimit.max"],
  "u/s²": ["acceleration", "gravity.x", "gravity.y", "gravity.z", "vortex.strength", "turbulence.strength"],
  px: ["FrameRectangle.x", "FrameRectangle.y", "FrameRectangle.width", "FrameRectangle.height"],
  "": ["turbulence.speed"],
};

const HELP: Record<string, string> = {
  name: "What the effect is called.",
  position: "Where its centre is.",
  radius: "From the centre to the edge.",
  strength: "How hard it acts. A negative strength acts the other way.",
  from: "One end.",
  to: "The other end.",
  min: "The least that is allowed.",
  max: "The most that is allowed.",
  start: "The value at the beginning.",
  curve: "The factor along that range.",
  shape: "The space that it fills.",
  points: "The corners, in order.",
  response: "What a hit does to the particle.",
  bursts: "Many births at one moment.",
  sprite: "The picture on each particle.",
  render: "How particles are drawn.",
  subEmitters: "Births in another layer, at an event of this layer's particles.",
  behaviors: "Forces, colliders and collectors. They add up, in any order.",
  startFrame: "The frame at birth, from 0.",
  "flock.radius": "How far a particle sees.",
  "wander.strength": "How fast the velocity strays.",
};

export function titleOf(owner: string | undefined, name: string): string {
  const unitOf = (key: string): string | undefined =>
    Object.keys(UNITS).find((unit) => UNITS[unit].includes(key));
  const unit = unitOf(`${owner}.${name}`) ?? unitOf(name);
  const words = name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  return words[0].toUpperCase() + words.slice(1) + (unit ? ` (${unit})` : "");
}

export function helpFor(owner: string | undefined, name: string): string | undefined {
  return HELP[`${owner}.${name}`] ?? HELP[name];
}
