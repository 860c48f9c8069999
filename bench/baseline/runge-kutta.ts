export type Law = (position: number[], velocity: number[]) => number[];

/** Runge and Kutta's fourth-order method, finely stepped. Gives the position and then the velocity, as six numbers. */
export function solve(
  position: number[],
  velocity: number[],
  acceleration: Law,
  seconds: number,
  steps = 4000,
): number[] {
  const h = seconds / steps;
  const slope = (s: number[]): number[] => [...s.slice(3), ...acceleration(s.slice(0, 3), s.slice(3))];
  const shifted = (s: number[], k: number[], by: number): number[] => s.map((value, i) => value + k[i] * by);
  let state = [...position, ...velocity];
  for (let step = 0; step < steps; step++) {
    const k1 = slope(state);
    const k2 = slope(shifted(state, k1, h / 2));
    const k3 = slope(shifted(state, k2, h / 2));
    const k4 = slope(shifted(state, k3, h));
    state = state.map((value, i) => value + (h / 6) * (k1[i] + 2 * k2[i] + 2 * k3[i] + k4[i]));
  }
  return state;
}
