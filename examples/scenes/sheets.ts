// Textures as data URLs, so that the explosion's JSON needs no file beside it.

function picture(side: number, shapes: string[]): string {
  const size = `width='256' height='256' viewBox='0 0 ${side} ${side}'`;
  return `data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' ${size} fill='white'>${shapes.join("")}</svg>`;
}

/** Radians. Its multiples never line up. */
const GOLDEN_ANGLE = 2.39996;

export const streak = picture(64, ["<path d='M32 0l1.4 9L32 64 30.6 9z'/>"]);

export const cinders = picture(
  200,
  Array.from({ length: 11 }, (_, index) => {
    const [x, y] = [Math.cos, Math.sin].map((wave) =>
      Math.round(100 + 28 * Math.sqrt(index + 0.5) * wave(index * GOLDEN_ANGLE)),
    );
    return `<circle cx='${x}' cy='${y}' r='${(2 + (index % 3)) / 2}'/>`;
  }),
);

/** Three by three shards. */
export const debrisSheet = picture(
  90,
  Array.from({ length: 9 }, (_, cell) => {
    const corners = Array.from({ length: 5 }, (_, corner) => {
      const radius = 9 + 5 * Math.sin((5 * cell + corner) ** 2 * GOLDEN_ANGLE);
      const angle = cell + (2 * Math.PI * corner) / 5;
      const x = 15 + 30 * (cell % 3) + radius * Math.cos(angle);
      const y = 15 + 30 * Math.floor(cell / 3) + radius * Math.sin(angle);
      return `${Math.round(x)} ${Math.round(y)}`;
    });
    return `<path d='M${corners.join(" ")}z'/>`;
  }),
);
