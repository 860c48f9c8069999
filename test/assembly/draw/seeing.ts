/** From (0, 0, z), along −z or, turned round, along +z. */
export function from(z, facing = -1) {
  const view = [-facing, 0, 0, 0, 0, 1, 0, 0, 0, 0, -facing, 0, 0, 0, facing * z, 1];
  // 90° in both directions, from 0.1 to 100.
  const projection = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -100.1 / 99.9, -1, 0, 0, -20 / 99.9, 0];
  return { view, projection };
}

export function drawn({ attributes, count }, name) {
  const values = attributes[name];
  return typeof values === "number" ? Array(count).fill(values) : [...values.subarray(0, count)];
}

/** A ribbon batch as lists of points, each from head to tail. */
export function strips({ vertices, count }) {
  const all = [];
  let isOpen = false;
  for (let vertex = 2; vertex < count + 2; vertex += 2) {
    const [x, y, z, width, r, g, b, a, share, side] = vertices.subarray(vertex * 10);
    if (side === 0 && !isOpen) all.push([]);
    if (side === 0) isOpen = !isOpen;
    else all.at(-1).push({ x, y, z, width, r, g, b, a, share });
  }
  return all;
}
