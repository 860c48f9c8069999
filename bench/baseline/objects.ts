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
  STRENGTH,
} from "./physics.js";

type Particle = Record<"x" | "y" | "z" | "vx" | "vy" | "vz" | "age" | "life" | "frame", number>;

/** A wave vector, cycles in a period, a first phase, and an amplitude. */
const WAVES = [
  [0.0581, 0.2675, 0.6551, 37, 0.1, 6.9912, 4.9204, -2.6292],
  [0.0001, 0.8275, 0.0644, -43, 0.718, 3.5307, -0.6386, 8.1931],
  [0.8463, 0.4175, 0.2246, 53, 0.336, -4.3195, 7.4419, 2.4414],
  [-0.9612, 0.812, -1.0362, -89, 0.954, 6.9912, 4.9204, -2.6292],
  [1.1422, -0.5818, -0.5376, 73, 0.572, 3.5307, -0.6386, 8.1931],
  [-0.5443, -0.6015, 0.8706, -61, 0.19, -4.3195, 7.4419, 2.4414],
];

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
  let ax = dx * pull,
    ay = dy * pull + GRAVITY,
    az = -mz * pull;
  for (const k of WAVES) {
    const push = STRENGTH * wave((k[0] * mx + k[1] * my + k[2] * mz) * FREQUENCY + k[3] * step.phase + k[4]);
    ax += push * k[5];
    ay += push * k[6];
    az += push * k[7];
  }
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
