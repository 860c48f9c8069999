// Each prop has its origin where it stands, so that its y sorts it.
import { Container, Graphics, Sprite, Texture } from "pixi.js";
import { scatter } from "../gallery/scatter.js";

export const SIZE = { width: 1000, height: 580 };

let falloff: Texture | undefined;

/** A soft ellipse of colour. */
export function blot(x: number, y: number, width: number, tint: string, alpha: number): Sprite {
  if (!falloff) {
    const canvas = Object.assign(document.createElement("canvas"), { width: 256, height: 256 });
    const context = canvas.getContext("2d")!;
    const gradient = (context.fillStyle = context.createRadialGradient(128, 128, 0, 128, 128, 128));
    for (let stop = 0; stop <= 10; stop++)
      gradient.addColorStop(stop / 10, `rgb(255 255 255 / ${(1 - (stop / 10) ** 2) ** 3})`);
    context.fillRect(0, 0, 256, 256);
    falloff = Texture.from(canvas);
  }
  return new Sprite({ texture: falloff, anchor: 0.5, x, y, width, height: 0.55 * width, tint, alpha });
}

export function createGround(): Container {
  const ground = new Graphics().rect(-200, -200, SIZE.width + 400, SIZE.height + 400).fill("#0e2030");
  const patch = (x: number, y: number, radius: number, seed: number): Graphics =>
    ground.poly(
      Array.from({ length: 22 }, (_, index) => {
        const [angle, reach] = [(Math.PI * index) / 11, radius * (0.88 + 0.2 * scatter(seed + index))];
        return { x: x + reach * Math.cos(angle), y: y + 0.48 * reach * Math.sin(angle) };
      }),
    );
  patch(500, 350, 470, 1).fill("#142e3a");
  patch(500, 355, 390, 30).fill("#1c3c3e");
  for (const [x, y, radius] of [
    [430, 350, 215],
    [700, 310, 150],
    [600, 430, 130],
    [640, 500, 75],
    [690, 560, 85],
  ])
    patch(x, y, radius, x).fill("#35333a");
  for (let index = 0; index < 420; index++) {
    const [x, y] = [SIZE.width * scatter(index + 0.3), 120 + 470 * scatter(1.7 * index + 900)];
    const isBare = Math.hypot((x - 520) / 330, (y - 350) / 125) < 1;
    if (isBare)
      ground
        .ellipse(x, y, 1.5 + 3 * scatter(index), 1 + scatter(index))
        .fill(index % 2 ? "#4d4a55" : "#302f3b");
    else
      ground
        .poly([x - 5, y, x - 7, y - 8, x - 2, y - 3, x, y - 12, x + 2, y - 3, x + 7, y - 9, x + 5, y])
        .fill(index % 3 ? "#2c5a52" : "#142c36");
    if (!isBare && index % 9 === 0) ground.circle(x, y - 12, 1.8).fill("#a8b8f0");
  }
  return ground;
}

/** Lit from its right, by `warmth` from 0 to 1. */
export function createPine(warmth: number): Container {
  const pine = new Graphics().ellipse(0, 0, 44, 12).fill({ color: "#06121e", alpha: 0.4 });
  pine.poly([-8, 2, -5, -40, 5, -40, 8, 2]).fill("#33262c");
  for (let tier = 0; tier < 5; tier++) {
    const [half, y] = [54 - 9 * tier, -28 - 25 * tier];
    const right = [
      0,
      y - 56,
      0.45 * half,
      y - 22,
      half,
      y - 2,
      0.6 * half,
      y - 3,
      0.45 * half,
      y + 6,
      0.2 * half,
      y + 1,
      0,
      y + 9,
    ];
    const left = right.map((value, index) => (index % 2 ? value : -value));
    pine.poly([-0.8 * half, y, 0, y + 16, 0.8 * half, y]).fill({ color: "#06121e", alpha: 0.35 });
    pine.poly(left).fill(["#0f2a38", "#11303e", "#143644", "#173c4a", "#1a4250"][tier]);
    pine.poly(right).fill(["#19444a", "#1c4a50", "#205256", "#245a5e", "#2a6468"][tier]);
    pine
      .poly([0.18 * half, y - 42, ...right.slice(2, 10), 0.42 * half, y - 10])
      .fill({ color: "#f0a050", alpha: warmth * (0.75 - 0.11 * tier) });
  }
  return pine;
}

export function createTent(cloth: string, shade: string): Container {
  return new Graphics()
    .ellipse(-20, -4, 100, 20)
    .fill({ color: "#06121e", alpha: 0.35 })
    .poly([10, -84, -62, -96, -106, -22, -40, 0])
    .fill(shade)
    .poly([-24, -90, -33, -91, -79, -13, -70, -10])
    .fill({ color: "#f4e0b8", alpha: 0.35 })
    .poly([10, -84, -40, 0, 66, -6])
    .fill(cloth)
    .poly([10, -66, -10, -2, 36, -4])
    .fill("#ffcf78")
    .poly([10, -66, 36, -4, 45, -18])
    .fill(shade)
    .moveTo(10, -94)
    .lineTo(10, -82)
    .lineTo(88, 2)
    .stroke({ color: "#a89078", width: 1.5 });
}

export function createHearth(): Container {
  const hearth = new Graphics().ellipse(0, 0, 34, 14).fill("#2a1618").ellipse(0, 0, 22, 8).fill("#e8541c");
  for (const lean of [-1, 1, 0.2])
    hearth
      .moveTo(24 * lean, 5)
      .lineTo(-6 * lean, -18)
      .stroke({ color: "#4a2418", width: 8, cap: "round" });
  for (let index = 0; index < 13; index++) {
    const [x, y] = [36 * Math.cos(0.483 * index), 15 * Math.sin(0.483 * index)];
    hearth
      .ellipse(x, y, 9, 6.5)
      .fill("#54434c")
      .ellipse(0.93 * x, y - 2.5, 6.5, 3.6)
      .fill("#d89468");
  }
  return hearth;
}

export function createPost(): Container {
  return new Graphics()
    .ellipse(0, 0, 10, 3.5)
    .fill({ color: "#06121e", alpha: 0.4 })
    .rect(-2.5, -62, 5, 62)
    .fill("#6c4430")
    .poly([-8, -70, 8, -70, 4, -57, -4, -57])
    .fill("#c07840");
}

export function createLog(): Container {
  return new Graphics()
    .ellipse(0, 0, 50, 7)
    .fill({ color: "#06121e", alpha: 0.35 })
    .roundRect(-44, -18, 88, 18, 7)
    .fill("#5c3828")
    .roundRect(-40, -18, 80, 6, 3)
    .fill("#b06c3c")
    .ellipse(40, -9, 6, 9)
    .fill("#e0a868")
    .ellipse(40, -9, 2.5, 4)
    .fill("#a86c3c");
}

export function createTarget(): Container {
  const target = new Graphics().ellipse(0, 0, 22, 6).fill({ color: "#06121e", alpha: 0.4 });
  target.moveTo(-14, 0).lineTo(0, -44).lineTo(14, 0).stroke({ color: "#6c4430", width: 4 });
  ["#8a6440", "#e8d0a8", "#c04838", "#e8d0a8", "#c04838"].forEach((color, ring) =>
    target.ellipse(0, -38, 16 - 3.2 * ring, 23 - 4.7 * ring).fill(color),
  );
  return target;
}
