import { findParam, type Param } from "../../format/params.js";
import {
  EXEMPT,
  DEATH,
  FADED,
  HASTENED,
  HEARS_DEATHS,
  MIRRORED,
  ON_SURFACE,
  ROTATED,
  SCALED,
  STRETCHED,
  TINTED,
} from "../../kernel/generated/abi.js";
import type { PosedMesh } from "../surface.js";

/** A literal would share its hidden class with every other `{ x, y, z }`, and V8 might then allocate each number. */
class Vector {
  x = 0;
  y = 0;
  z = 0;
}

/** What reduced motion does to an emitter: stops its time, or hides it. */
export type Restraint = "none" | "still" | "unseen";

/** What has been set on an emitter, which it keeps when it has finished. */
export class Settings {
  seed = 0;
  /** Less the shifts of the world's origin, so that those need not visit finished emitters. */
  readonly position = new Vector();
  /** The last that `moveTo` was given, and the number of the world's updates at that time. */
  readonly velocity = new Vector();
  velocityGivenAt = -1;
  /** Euler degrees, or a unit quaternion. */
  readonly rotation = { x: 0, y: 0, z: 0, w: 0, isQuaternion: false };
  /** As `setScale` gave it, and that of what it follows. */
  readonly ownScale = Object.assign(new Vector(), { x: 1, y: 1, z: 1 });
  readonly carriedScale = Object.assign(new Vector(), { x: 1, y: 1, z: 1 });
  /** Their product. `mean` is that of the lengths, on the effect's own axes. */
  readonly scale = { x: 1, y: 1, z: 1, mean: 1 };
  /** Red, green, blue and alpha. */
  readonly tint = [1, 1, 1, 1];
  alpha = 1;
  timeScale = 1;
  rateScale = 1;
  isVisible = true;
  isExposed = true;
  isPaused = false;
  cullDistance = Infinity;
  isAsleep = false;
  restraint: Restraint = "none";
  /** The kinds of event that have listeners. */
  listening = 0;
  collected = 0;
  /** What its mesh shapes follow. */
  surface: PosedMesh | undefined;
  /** The numbers of all the params, in order. */
  params: number[] = [];
  /** By layer, so that a revived emitter does not repeat its particles. */
  readonly births: number[] = [];

  get isFrozen(): boolean {
    return this.isPaused || this.timeScale === 0;
  }

  /** All that a prewarm depends on besides the position and the rotation, as text to compare. */
  get replayKey(): string {
    const { scale, params, rateScale, isExposed, surface } = this;
    return [scale.x, scale.y, scale.z, params, rateScale, isExposed, surface?.id, surface?.pose].join();
  }

  /** What its effect's programs must be linked for. */
  get needs(): number {
    const { rotation, scale, tint } = this;
    const { x, y, z, mean } = scale;
    return (
      (rotation.x !== 0 || rotation.y !== 0 || rotation.z !== 0 ? ROTATED : 0) |
      (mean === 1 ? 0 : SCALED) |
      (x < 0 || y < 0 || z < 0 ? MIRRORED : 0) |
      (Math.abs(x) === mean && Math.abs(y) === mean && Math.abs(z) === mean ? 0 : STRETCHED) |
      (tint[0] + tint[1] + tint[2] === 3 ? 0 : TINTED) |
      (tint[3] * this.alpha === 1 ? 0 : FADED) |
      (this.listening & DEATH ? HEARS_DEATHS : 0) |
      (this.surface ? ON_SURFACE : 0) |
      (this.isExposed ? 0 : EXEMPT) |
      (this.timeScale > 1 ? HASTENED : 0)
    );
  }

  /** Equal effects may declare their params in different orders. */
  reorderParams(from: readonly Param[], to: readonly Param[]): void {
    this.params = to.flatMap(({ name, initial }) => {
      const { index } = findParam(from, name) as Param;
      return this.params.slice(index, index + initial.length);
    });
  }

  setScale(x: number, y: number, z: number, dimensions: number): void {
    this.ownScale.x = x;
    this.ownScale.y = y;
    this.ownScale.z = z;
    this.rescale(dimensions);
  }

  /** In an effect with two dimensions, z does not count. */
  rescale(dimensions: number): void {
    const { scale, ownScale, carriedScale } = this;
    const x = ownScale.x * carriedScale.x;
    const y = ownScale.y * carriedScale.y;
    const z = ownScale.z * carriedScale.z;
    const width = Math.abs(x);
    const height = Math.abs(y);
    const isEven = width === height && (dimensions === 2 || width === Math.abs(z));
    scale.mean = isEven
      ? width
      : dimensions === 2
        ? (width + height) / 2
        : (width + height + Math.abs(z)) / 3;
    scale.x = x;
    scale.y = y;
    scale.z = dimensions === 2 ? scale.mean : z;
  }
}
