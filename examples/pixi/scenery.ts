import { Container, FillGradient, Graphics, Rectangle, Texture } from "pixi.js";
import { scatter } from "../gallery/scatter.js";

/** The picture's own pixels. It is scaled to cover the canvas. */
export const SIZE = { width: 1000, height: 540, shore: 400 };

export function band(top: number, bottom: number, colors: string[]): Graphics {
  const colorStops = colors.map((color, index) => ({ color, offset: index / (colors.length - 1) }));
  const gradient = new FillGradient({
    type: "linear",
    start: { x: 0, y: 0 },
    end: { x: 0, y: 1 },
    colorStops,
  });
  return new Graphics().rect(0, top, SIZE.width, bottom - top).fill(gradient);
}

export function createSky(): Container {
  const stars = new Graphics();
  for (let star = 1; star < 140; star++) {
    const y = 300 * scatter(star + 500) ** 1.5;
    stars
      .circle(SIZE.width * scatter(star), y, 0.5 + 0.6 * scatter(star + 900))
      .fill({ color: "#cdd6ff", alpha: 0.7 - y / 450 });
  }
  return new Container({
    children: [band(0, SIZE.shore, ["#050716", "#0b1030", "#1e1a4a", "#54305e"]), stars],
  });
}

export function createTown(): Graphics {
  const town = new Graphics();
  const ridge = Array.from({ length: 51 }, (_, at) => [
    20 * at,
    338 + 20 * Math.sin(at / 6 + 4) + 9 * Math.sin(at / 2.3),
  ]);
  town.poly([...ridge.flat(), SIZE.width, SIZE.shore, 0, SIZE.shore]).fill("#1c1740");
  for (const [row, color] of ["#131130", "#08091a"].entries()) {
    for (let left = -10, seed = 100 * row + 1; left < SIZE.width; seed++) {
      const isTower = seed % 11 === 6;
      const width = isTower ? 20 : 24 + 22 * scatter(seed);
      const top = SIZE.shore - (isTower ? 84 - 10 * row : 38 - 18 * row + 22 * scatter(seed + 0.3));
      const [right, peak] = [left + width, top - (isTower ? 38 : 0.45 * width)];
      town
        .poly([left, SIZE.shore, left, top, left + width / 2, peak, right, top, right, SIZE.shore])
        .fill(color);
      for (let y = top + 4; y < SIZE.shore - 8; y += 10) {
        for (let x = left + 5; x < right - 6; x += 8) {
          const chance = scatter(x + 3 * y);
          if (chance > 0.62)
            town.rect(x, y, 3, 5).fill({ color: "#ffc070", alpha: chance - 0.3 * (1 - row) });
        }
      }
      left = right + 4 * scatter(seed + 0.6);
    }
  }
  return town;
}

/** Its nose is up. */
export function createRocket(): Graphics {
  return new Graphics()
    .poly([-5, -14, -12, 2, 12, 2, 5, -14])
    .fill("#e8505b")
    .moveTo(-5, 0)
    .bezierCurveTo(-10, -16, -7, -28, 0, -38)
    .bezierCurveTo(7, -28, 10, -16, 5, 0)
    .fill("#f2ecf8")
    .circle(0, -20, 3.4)
    .fill("#38a0e8");
}

/** Paper lanterns in three colours, as the frames of one atlas. */
export function createLanterns(): Texture[] {
  const canvas = Object.assign(document.createElement("canvas"), { width: 192, height: 64 });
  const pen = canvas.getContext("2d")!;
  const { source } = Texture.from(canvas);
  return ["#e8501c", "#e88a1c", "#e0386a"].map((color, index) => {
    const paper = pen.createRadialGradient(32, 46, 2, 32, 42, 30);
    ["#fffbe0", "#ffc860", color].forEach((stop, at) => paper.addColorStop([0, 0.35, 1][at], stop));
    Object.assign(pen, { fillStyle: paper, shadowColor: color, shadowBlur: 12 });
    pen.setTransform(1, 0, 0, 1, 64 * index, 0);
    pen.fill(new Path2D("M24 50C20 38 16 26 19 19C23 10 41 10 45 19C48 26 44 38 40 50Q32 53 24 50Z"));
    return new Texture({ source, frame: new Rectangle(64 * index, 0, 64, 64) });
  });
}

/** Level streaks, for a displacement filter. */
export function createRipples(): Texture {
  const rows = Array.from({ length: 64 }, (_, row) => [255 * scatter(row + 7), 128, 128, 255]);
  const canvas = Object.assign(document.createElement("canvas"), { width: 1, height: 64 });
  canvas.getContext("2d")!.putImageData(new ImageData(Uint8ClampedArray.from(rows.flat()), 1), 0, 0);
  const texture = Texture.from(canvas);
  texture.source.addressMode = "repeat";
  return texture;
}
