// The flock and the fluid of `bench/custom.ts` in plain JavaScript, by the kernel's method: a counting sort into
// a uniform grid, then runs of three cells over sorted typed arrays. Lengths in the sorted arrays are in radii.
import { FLOCK, FLUID, roomFor } from "../custom.js";

export interface CrowdBaseline {
  count: number;
  readonly y: Float32Array;
  update(dt: number): void;
}

export function createCrowdBaseline(scene: "flock" | "fluid", count: number): CrowdBaseline {
  const isFluid = scene === "fluid";
  const { radius } = isFluid ? FLUID : FLOCK;
  const room = roomFor(scene, count);
  const column = (): Float32Array => new Float32Array(count);
  const [x, y, z, vx, vy, vz, sx, sy, sz, svx, svy, svz, pressure, nearPressure] = Array.from(
    { length: 14 },
    column,
  );
  const [cell, order] = [new Int32Array(count), new Int32Array(count)];
  const top = isFluid ? 3 : room.y / 2;
  // A rim of empty cells spares the loops any test for the edge.
  const [nx, ny, nz] = [room.x, top + room.y / 2, room.z].map((side) => Math.floor(side / radius) + 5);
  const starts = new Int32Array(nx * ny * nz + 1);
  const rows = Int32Array.from(
    (isFluid ? [0] : [-1, 0, 1]).flatMap((k) => [-1, 0, 1].map((j) => (k * ny + j) * nx - 1)),
  );
  for (let i = 0; i < count; i++) {
    [x[i], y[i], z[i]] = [room.x, room.y, room.z].map((side) => side * (Math.random() - 0.5));
    if (!isFluid) [vx[i], vy[i], vz[i]] = [0, 1, 2].map(() => 2 * Math.random() - 1);
  }

  function sort(half: number): void {
    const left = room.x / 2 / radius + 2,
      bottom = room.y / 2 / radius + 2,
      back = room.z / 2 / radius + 2;
    const perRadius = 1 / radius;
    starts.fill(0);
    for (let i = 0; i < count; i++) {
      const cx = ((x[i] + vx[i] * half) * perRadius + left) | 0;
      const cy = ((y[i] + vy[i] * half) * perRadius + bottom) | 0;
      const cz = ((z[i] + vz[i] * half) * perRadius + back) | 0;
      starts[(cell[i] = (cz * ny + cy) * nx + cx)]++;
    }
    for (let at = 1; at < starts.length; at++) starts[at] += starts[at - 1];
    for (let i = 0; i < count; i++) {
      const to = --starts[cell[i]];
      order[to] = i;
      svx[to] = vx[i] * perRadius;
      svy[to] = vy[i] * perRadius;
      svz[to] = vz[i] * perRadius;
      sx[to] = x[i] * perRadius + svx[to] * half;
      sy[to] = y[i] * perRadius + svy[to] * half;
      sz[to] = z[i] * perRadius + svz[to] * half;
    }
  }

  function move(
    place: Float32Array,
    velocity: Float32Array,
    i: number,
    a: number,
    dt: number,
    low: number,
    high: number,
  ): void {
    const next = place[i] + (velocity[i] + 0.5 * a * dt) * dt;
    const isInside = next >= low && next <= high;
    place[i] = isInside ? next : next < low ? low : high;
    velocity[i] = (velocity[i] + a * dt) * (isInside ? 1 : isFluid ? 0 : -1);
  }

  function flock(dt: number): void {
    const { separation, alignment, cohesion } = FLOCK;
    sort(dt / 2);
    for (let p = 0; p < count; p++) {
      const i = order[p],
        px = sx[p],
        py = sy[p],
        pz = sz[p];
      let meanX = 0,
        meanY = 0,
        meanZ = 0,
        awayX = 0,
        awayY = 0,
        awayZ = 0,
        near = 0;
      for (let row = 0; row < 9; row++) {
        const first = cell[i] + rows[row];
        for (let q = starts[first], end = starts[first + 3]; q < end; q++) {
          const dx = sx[q] - px,
            dy = sy[q] - py,
            dz = sz[q] - pz;
          const distance2 = dx * dx + dy * dy + dz * dz;
          if (distance2 >= 1 || distance2 === 0) continue;
          near++;
          meanX += dx * cohesion + svx[q] * alignment;
          meanY += dy * cohesion + svy[q] * alignment;
          meanZ += dz * cohesion + svz[q] * alignment;
          if (distance2 >= 1 / 9) continue;
          const push = separation * (1 - 1 / 3 / Math.sqrt(distance2));
          awayX += dx * push;
          awayY += dy * push;
          awayZ += dz * push;
        }
      }
      const share = near && 1 / near,
        own = near && alignment;
      move(x, vx, i, (meanX * share - svx[p] * own + awayX) * radius, dt, -top, top);
      move(y, vy, i, (meanY * share - svy[p] * own + awayY) * radius, dt, -top, top);
      move(z, vz, i, (meanZ * share - svz[p] * own + awayZ) * radius, dt, -top, top);
    }
  }

  function measure(): void {
    for (let p = 0; p < count; p++) {
      const own = cell[order[p]],
        px = sx[p],
        py = sy[p];
      let density = -1,
        near = -1;
      for (let row = 0; row < 3; row++) {
        for (let q = starts[own + rows[row]], end = starts[own + rows[row] + 3]; q < end; q++) {
          const dx = sx[q] - px,
            dy = sy[q] - py;
          const distance2 = dx * dx + dy * dy;
          if (distance2 >= 1) continue;
          const closeness = 1 - Math.sqrt(distance2);
          density += closeness * closeness;
          near += closeness * closeness * closeness;
        }
      }
      pressure[p] = Math.max(density - 3, -1);
      nearPressure[p] = near;
    }
  }

  function fluid(dt: number): void {
    sort(dt / 2);
    measure();
    for (let p = 0; p < count; p++) {
      const i = order[p],
        px = sx[p],
        py = sy[p];
      let pushX = 0,
        pushY = 0,
        flowX = 0,
        flowY = 0,
        weight = 0;
      for (let row = 0; row < 3; row++) {
        for (let q = starts[cell[i] + rows[row]], end = starts[cell[i] + rows[row] + 3]; q < end; q++) {
          const dx = sx[q] - px,
            dy = sy[q] - py;
          const distance2 = dx * dx + dy * dy;
          if (distance2 >= 1 || distance2 === 0) continue;
          const distance = Math.sqrt(distance2),
            closeness = 1 - distance;
          const push =
            ((pressure[p] + pressure[q] + (nearPressure[p] + nearPressure[q]) * closeness) * closeness) /
            distance;
          pushX += dx * push;
          pushY += dy * push;
          flowX += svx[q] * closeness;
          flowY += svy[q] * closeness;
          weight += closeness;
        }
      }
      const gain = -Math.min(600, 6 / (Math.sqrt(pushX * pushX + pushY * pushY) * dt));
      const rate = Math.min(FLUID.viscosity * 20, 1 / ((weight + 1) * dt));
      move(x, vx, i, (pushX * gain + (flowX - svx[p] * weight) * rate) * radius, dt, -room.x / 2, room.x / 2);
      move(y, vy, i, (pushY * gain + (flowY - svy[p] * weight) * rate) * radius - 9.8, dt, -room.y / 2, top);
    }
  }

  return {
    count,
    y,
    update(dt) {
      if (!isFluid) return flock(dt);
      const parts = Math.ceil(dt * 120 - 1e-5);
      for (let part = 0; part < parts; part++) fluid(dt / parts);
    },
  };
}
