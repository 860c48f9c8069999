// The two scenes as most people would write them: an object for each particle. The arithmetic is the same.
import { createLauncher, createStep, GRAVITY, wave, type SceneName, type Step } from "./physics.js";
import {
  ATTRACTOR_X,
  ATTRACTOR_Y,
  bounce,
  bounced,
  entersCollector,
  FREQUENCY,
  PULL,
  SOFTENING,
  GAIN,
} from "./physics.js";

type Particle = Record<"x" | "y" | "z" | "vx" | "vy" | "vz" | "age" | "life" | "frame", number>;

function integrate(p: Particle, ax: number, ay: number, az: number, { dt, keep, f1, f2 }: Step): void {
  p.x += p.vx * f1 + ax * f2;
  p.y += p.vy * f1 + ay * f2;
  p.z += p.vz * f1 + az * f2;
  p.vx = p.vx * keep + ax * f1;
  p.vy = p.vy * keep + ay * f1;
  p.vz = p.vz * keep + az * f1;
  p.age += dt;
}

/** Each of these moves a particle, and says whether it lives on. */
function fountain(p: Particle, step: Step): boolean {
  integrate(p, 0, GRAVITY, 0, step);
  return p.age < p.life;
}

function fields(p: Particle, step: Step): boolean {
  const { x, y, z, vy } = p;
  const half = step.dt / 2;
  const mx = x + p.vx * half,
    my = y + vy * half,
    mz = z + p.vz * half;
  const dx = ATTRACTOR_X - mx,
    dy = ATTRACTOR_Y - my;
  const distance2 = dx * dx + dy * dy + mz * mz;
  const softened = distance2 + SOFTENING * SOFTENING;
  const pull = PULL / (softened * Math.sqrt(softened));
  const u = mx * FREQUENCY,
    v = my * FREQUENCY,
    w = mz * FREQUENCY,
    phase = step.phase;
  const ax =
    dx * pull +
    GAIN * (wave(0.649 * v + 0.289 * w + 37 * phase) + wave(-0.716 * v + 1.191 * w + -73 * phase));
  const ay =
    dy * pull +
    GAIN * (wave(0.377 * w + 0.74 * u + -43 * phase) + wave(-1.009 * w + 0.631 * u + 61 * phase)) +
    GRAVITY;
  const az =
    -mz * pull +
    GAIN * (wave(0.775 * u + 0.584 * v + 53 * phase) + wave(-0.689 * u + 1.477 * v + -89 * phase));
  integrate(p, ax, ay, az, step);
  if (p.y < 0) {
    bounce(y, vy, ay, step.dt);
    p.y = bounced[0];
    p.vy = bounced[1];
  }
  p.frame = (p.age * 10) & 7;
  return p.age < p.life && !(distance2 < 1 && entersCollector(x, y, z, p.x, p.y, p.z));
}

export function createObjectBaseline(
  scene: SceneName,
  rate: number,
): { particles: Particle[]; count: number; update(dt: number): void } {
  const particles: Particle[] = [];
  const launcher = createLauncher(rate);
  const step = createStep();
  const advance = scene === "fountain" ? fountain : fields;
  return {
    particles,
    get count() {
      return particles.length;
    },
    update(dt) {
      step.begin(dt);
      for (let i = 0; i < particles.length; i++) {
        if (advance(particles[i], step)) continue;
        particles[i--] = particles[particles.length - 1];
        particles.pop();
      }
      for (launcher.begin(dt); launcher.next();) {
        const { vx, vy, vz, life } = launcher;
        const particle = { x: 0, y: 0, z: 0, vx, vy, vz, age: 0, life, frame: 0 };
        step.shorten(launcher.timeLeft);
        if (advance(particle, step)) particles.push(particle);
      }
    },
  };
}
