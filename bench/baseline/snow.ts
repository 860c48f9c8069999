/** The snow of `bench/custom.ts`, in one loop over typed arrays. A flake that dies is born again in its place. */
export function createSnowBaseline(particles: number): {
  count: number;
  x: Float32Array;
  update(dt: number): void;
} {
  const [x, y, vy, age, birthX, reach, turns] = Array.from({ length: 7 }, () => new Float32Array(particles));
  const life = 3;
  for (let i = 0; i < particles; i++) {
    age[i] = (life * i) / particles;
    reach[i] = 3 + 22 * Math.random();
    turns[i] = 8 * Math.PI * Math.random();
  }
  return {
    count: particles,
    x,
    update(dt) {
      for (let i = 0; i < particles; i++) {
        let older = age[i] + dt;
        if (older >= life) {
          older -= life;
          y[i] = 0;
          vy[i] = -30;
          reach[i] = 3 + 22 * Math.random();
          turns[i] = 8 * Math.PI * Math.random();
        }
        age[i] = older;
        y[i] += (vy[i] - 2 * dt) * dt;
        vy[i] -= 4 * dt;
        const t = older / life;
        x[i] = birthX[i] + (3 + (reach[i] - 3) * t) * Math.sin(turns[i] * t);
      }
    },
  };
}
