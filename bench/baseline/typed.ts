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
  STRENGTH,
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
    const shift0 = 37 * phase + 0.1;
    const shift1 = -43 * phase + 0.718;
    const shift2 = 53 * phase + 0.336;
    const shift3 = -89 * phase + 0.954;
    const shift4 = 73 * phase + 0.572;
    const shift5 = -61 * phase + 0.19;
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
      const w0 = wave(0.0581 * u + 0.2675 * v + 0.6551 * w + shift0);
      const w1 = wave(0.0001 * u + 0.8275 * v + 0.0644 * w + shift1);
      const w2 = wave(0.8463 * u + 0.4175 * v + 0.2246 * w + shift2);
      const w3 = wave(-0.9612 * u + 0.812 * v - 1.0362 * w + shift3);
      const w4 = wave(1.1422 * u - 0.5818 * v - 0.5376 * w + shift4);
      const w5 = wave(-0.5443 * u - 0.6015 * v + 0.8706 * w + shift5);
      const ax =
        dx * pull +
        STRENGTH * (6.9912 * w0 + 3.5307 * w1 - 4.3195 * w2 + 6.9912 * w3 + 3.5307 * w4 - 4.3195 * w5);
      const ay =
        dy * pull +
        STRENGTH * (4.9204 * w0 - 0.6386 * w1 + 7.4419 * w2 + 4.9204 * w3 - 0.6386 * w4 + 7.4419 * w5) +
        GRAVITY;
      const az =
        dz * pull +
        STRENGTH * (-2.6292 * w0 + 8.1931 * w1 + 2.4414 * w2 - 2.6292 * w3 + 8.1931 * w4 + 2.4414 * w5);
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
