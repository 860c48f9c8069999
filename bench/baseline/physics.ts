// The numbers of bench/scenes/, and the laws that both JavaScript baselines share.

export type SceneName = "fountain" | "fields";

export const GRAVITY = -9.8;
export const ATTRACTOR_X = 3;
export const ATTRACTOR_Y = 2;
export const PULL = 10;
export const SOFTENING = 0.5;
/** The turbulence's strength, times what gives its waves a root mean square of 1. */
export const GAIN = 2 * 11.832;
export const FREQUENCY = 0.2;
const DRAG = 0.2;
const BOUNCE = 0.5;
const COLLECTOR_RADIUS = 0.5;
const CONE_DROP = 1 - Math.cos((25.84 * Math.PI) / 180);
const TURBULENCE_PERIOD = 256;
const SHORTEST_RISE = 0.005;

/** The closed form of a step under drag: v' = v·keep + a·f1 and x' = x + v·f1 + a·f2. */
export interface Step {
  dt: number;
  keep: number;
  f1: number;
  f2: number;
  /** Of the turbulence. */
  phase: number;
  begin(dt: number): void;
  /** For a particle that is born during the step. */
  shorten(dt: number): void;
}

export function createStep(): Step {
  return {
    dt: 0.5,
    keep: 0.5,
    f1: 0.5,
    f2: 0.5,
    phase: 0.5,
    begin(dt) {
      this.phase = (this.phase + dt / TURBULENCE_PERIOD) % 1;
      this.shorten(dt);
    },
    shorten(dt) {
      const z = DRAG * dt;
      const push = 0.5 + z * (-1 / 6 + z / 24);
      this.dt = dt;
      this.f1 = dt * (1 - z * push);
      this.f2 = dt * dt * push;
      this.keep = 1 - DRAG * this.f1;
    },
  };
}

/** Gives the births of a step one by one, in its own fields. */
export interface Launcher {
  vx: number;
  vy: number;
  vz: number;
  life: number;
  timeLeft: number;
  owed: number;
  begin(dt: number): void;
  next(): boolean;
}

export function createLauncher(rate: number): Launcher {
  const state = Int32Array.of(0x2545f491);
  const random = (): number => {
    let bits = state[0];
    bits ^= bits << 13;
    bits ^= bits >>> 17;
    state[0] = bits ^= bits << 5;
    return (bits >>> 8) / 16777216;
  };
  return {
    vx: 0.5,
    vy: 0.5,
    vz: 0.5,
    life: 0.5,
    timeLeft: 0.5,
    owed: -0.5,
    begin(dt) {
      this.owed += rate * dt;
    },
    next() {
      if (this.owed < 0) return false;
      this.timeLeft = this.owed-- / rate;
      const speed = 4 + 4 * random();
      const drop = CONE_DROP * random();
      const across = speed * Math.sqrt(drop * (2 - drop));
      const azimuth = 2 * Math.PI * random();
      this.vx = across * Math.cos(azimuth);
      this.vy = speed * (1 - drop);
      this.vz = across * Math.sin(azimuth);
      this.life = 1 + 2 * random();
      return true;
    },
  };
}

/** Adding this and taking it away again rounds a number, faster than `Math.round` does. */
const ROUNDER = 1.5 * 2 ** 52;

/** The kernel's stand-in for a sine. */
export function wave(turns: number): number {
  const near = turns - (turns + ROUNDER - ROUNDER);
  return near * (0.25 - near * near);
}

/** The height and the vertical velocity that `bounce` ends with. */
export const bounced = new Float64Array(2);

/** Follows a step through its hits on the floor, finding each on the parabola. */
export function bounce(y: number, vy: number, ay: number, dt: number): void {
  for (let left = dt; ;) {
    const a = ay - DRAG * vy;
    const end = y + (vy + 0.5 * a * left) * left;
    if (end >= 0) {
      bounced[0] = end;
      bounced[1] = vy + a * left;
      return;
    }
    const impact = Math.sqrt(vy * vy - 2 * a * y);
    left -= (vy + impact) / -a;
    y = 0;
    vy = impact * BOUNCE;
    if (!(vy > -ay * SHORTEST_RISE)) break;
  }
  bounced[0] = bounced[1] = 0;
}

export function entersCollector(
  x0: number,
  y0: number,
  z0: number,
  x1: number,
  y1: number,
  z1: number,
): boolean {
  const toX = ATTRACTOR_X - x0,
    toY = ATTRACTOR_Y - y0,
    toZ = -z0;
  const wayX = x1 - x0,
    wayY = y1 - y0,
    wayZ = z1 - z0;
  const nearest = (toX * wayX + toY * wayY + toZ * wayZ) / (wayX * wayX + wayY * wayY + wayZ * wayZ);
  const share = Math.min(Math.max(nearest, 0), 1);
  return (
    (toX - wayX * share) ** 2 + (toY - wayY * share) ** 2 + (toZ - wayZ * share) ** 2 < COLLECTOR_RADIUS ** 2
  );
}
