import { Container, Graphics } from "pixi.js";

/** Pixels a second. */
const SPEED = 85;

/** Drawn facing right. It turns left by a negative scale, as sprites do. */
export class Ranger extends Container {
  /** At the end of the barrel, with its x along it. */
  readonly muzzle = new Container({ x: 42, y: -1 });
  readonly #body = new Container();
  readonly #gun = new Container({ y: -37 });
  readonly #legs = ["#2a2230", "#40303c"].map((color) =>
    new Graphics({ y: -22 })
      .roundRect(-3.5, 0, 7, 20, 3)
      .fill(color)
      .roundRect(-3.5, 16, 11, 6, 3)
      .fill("#6c4430"),
  );
  #phase = 0;

  constructor(coat: string) {
    super();
    const figure = new Graphics()
      .roundRect(-18, -47, 12, 22, 4)
      .fill("#7c5436")
      .poly([-8, -49, 8, -49, 12, -17, -14, -15])
      .fill(coat)
      .poly([-8, -49, -2, -49, -4, -16, -14, -15])
      .fill({ color: "#1a1030", alpha: 0.3 })
      .rect(-11, -29, 22, 3.5)
      .fill("#3a2628")
      .circle(1, -57, 9.5)
      .fill("#f4c094")
      .circle(6, -57, 1.4)
      .fill("#2a2230")
      .roundRect(-9, -51, 19, 6, 3)
      .fill("#f4e0b8")
      .ellipse(1, -63, 18, 3.6)
      .fill("#8c5c38")
      .roundRect(-8, -75, 18, 12, 5)
      .fill("#a06c40")
      .rect(-8, -67, 18, 3)
      .fill(coat);
    const rifle = new Graphics()
      .rect(10, -3, 32, 3.5)
      .fill("#b8c0d0")
      .poly([-6, -2, 26, -1, 26, 3, 6, 3, -6, 7])
      .fill("#54301e")
      .circle(20, 3, 3.2)
      .circle(6, 4, 3.2)
      .fill("#f4c094");
    this.#gun.addChild(rifle, this.muzzle);
    this.#body.addChild(figure, this.#gun);
    this.addChild(
      new Graphics().ellipse(0, 0, 18, 5.5).fill({ color: "#06121e", alpha: 0.45 }),
      ...this.#legs,
      this.#body,
    );
  }

  face(x: number): void {
    if (x !== 0) this.scale.x = Math.sign(x);
  }

  recoil(): void {
    this.#gun.x = -7;
  }

  /** Along a direction of any length, or it stands. */
  walk(seconds: number, x: number, y: number): void {
    const length = Math.hypot(x, y);
    if (length > 0)
      this.position.set(this.x + (SPEED * seconds * x) / length, this.y + (SPEED * seconds * y) / length);
    this.face(x);
    this.#phase = length > 0 ? this.#phase + 10 * seconds : 0;
    this.#legs.forEach(
      (leg, index) => (leg.rotation = (index ? 0.6 : -0.6) * Math.sin(this.#phase) + 0.2 * index - 0.1),
    );
    this.#body.y = -2 * Math.abs(Math.cos(this.#phase));
    this.#gun.x *= Math.exp(-10 * seconds);
    this.zIndex = this.y;
  }
}
