// The two scenes in the fastest plain JavaScript that we can write: typed-array columns, one fused loop
// for each scene, no allocation, and the kernel's arithmetic.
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

export interface TypedBaseline {
  count: number;
  readonly x: Float32Array;
  readonly y: Float32Array;
  readonly z: Float32Array;
  readonly age: Float32Array;
  readonly life: Float32Array;
  readonly frame: Float32Array;
  update(dt: number): void;
}

export function createTypedBaseline(scene: SceneName, rate: number): TypedBaseline {
  const capacity = Math.ceil(rate * 3.2) + 16;
  const column = (): Float32Array => new Float32Array(capacity);
  const x = column(),
    y = column(),
    z = column();
  const vx = column(),
    vy = column(),
    vz = column();
  const age = column(),
    life = column(),
    frame = column();
  const launcher = createLauncher(rate);
  const step = createStep();

  function replace(i: number, last: number): void {
    x[i] = x[last];
    y[i] = y[last];
    z[i] = z[last];
    vx[i] = vx[last];
    vy[i] = vy[last];
    vz[i] = vz[last];
    age[i] = age[last];
    life[i] = life[last];
  }

  /** Each of these moves the particles from `first` up to `end`, and gives the new end. */
  function fountain(first: number, end: number, { dt, keep, f1, f2 }: Step): number {
    const fall = GRAVITY * f2;
    const gain = GRAVITY * f1;
    for (let i = first; i < end; i++) {
      const older = age[i] + dt;
      if (older >= life[i]) {
        replace(i--, --end);
        continue;
      }
      age[i] = older;
      const vx0 = vx[i],
        vy0 = vy[i],
        vz0 = vz[i];
      x[i] += vx0 * f1;
      y[i] += vy0 * f1 + fall;
      z[i] += vz0 * f1;
      vx[i] = vx0 * keep;
      vy[i] = vy0 * keep + gain;
      vz[i] = vz0 * keep;
    }
    return end;
  }

  function fields(first: number, end: number, { dt, keep, f1, f2, phase }: Step): number {
    const half = dt / 2;
    const shift0 = 37 * phase;
    const shift1 = -73 * phase;
    const shift2 = -43 * phase;
    const shift3 = 61 * phase;
    const shift4 = 53 * phase;
    const shift5 = -89 * phase;
    for (let i = first; i < end; i++) {
      const older = age[i] + dt;
      if (older >= life[i]) {
        replace(i--, --end);
        continue;
      }
      const x0 = x[i],
        y0 = y[i],
        z0 = z[i];
      const vx0 = vx[i],
        vy0 = vy[i],
        vz0 = vz[i];
      const mx = x0 + vx0 * half,
        my = y0 + vy0 * half,
        mz = z0 + vz0 * half;
      const dx = ATTRACTOR_X - mx,
        dy = ATTRACTOR_Y - my,
        dz = -mz;
      const distance2 = dx * dx + dy * dy + dz * dz;
      const softened = distance2 + SOFTENING * SOFTENING;
      const pull = PULL / (softened * Math.sqrt(softened));
      const u = mx * FREQUENCY,
        v = my * FREQUENCY,
        w = mz * FREQUENCY;
      const ax =
        dx * pull + GAIN * (wave(0.649 * v + 0.289 * w + shift0) + wave(-0.716 * v + 1.191 * w + shift1));
      const ay =
        dy * pull +
        GAIN * (wave(0.377 * w + 0.74 * u + shift2) + wave(-1.009 * w + 0.631 * u + shift3)) +
        GRAVITY;
      const az =
        dz * pull + GAIN * (wave(0.775 * u + 0.584 * v + shift4) + wave(-0.689 * u + 1.477 * v + shift5));
      const x1 = x0 + vx0 * f1 + ax * f2;
      const z1 = z0 + vz0 * f1 + az * f2;
      let y1 = y0 + vy0 * f1 + ay * f2;
      let vy1 = vy0 * keep + ay * f1;
      if (y1 < 0) {
        if (y0 === 0 && vy0 === 0) y1 = vy1 = 0;
        else {
          bounce(y0, vy0, ay, dt);
          y1 = bounced[0];
          vy1 = bounced[1];
        }
      }
      if (distance2 < 1 && entersCollector(x0, y0, z0, x1, y1, z1)) {
        replace(i--, --end);
        continue;
      }
      x[i] = x1;
      y[i] = y1;
      z[i] = z1;
      vx[i] = vx0 * keep + ax * f1;
      vy[i] = vy1;
      vz[i] = vz0 * keep + az * f1;
      age[i] = older;
      frame[i] = (older * 10) & 7;
    }
    return end;
  }

  const advance = scene === "fountain" ? fountain : fields;
  const baseline: TypedBaseline = {
    count: 0,
    x,
    y,
    z,
    age,
    life,
    frame,
    update(dt) {
      step.begin(dt);
      let count = advance(0, baseline.count, step);
      for (launcher.begin(dt); count < capacity && launcher.next();) {
        x[count] = y[count] = z[count] = age[count] = 0;
        vx[count] = launcher.vx;
        vy[count] = launcher.vy;
        vz[count] = launcher.vz;
        life[count] = launcher.life;
        step.shorten(launcher.timeLeft);
        count = advance(count, count + 1, step);
      }
      baseline.count = count;
    },
  };
  return baseline;
}
