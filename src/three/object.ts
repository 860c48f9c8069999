import { Object3D } from "three";
import type { Attachments } from "../drawing/attachments.js";
import type { Emitter } from "../world/emitter.js";

export type ObjectAttachments = Attachments<Object3D, ParticleObject>;

/** An effect as a part of a scene, from `view.play`. It plays while it is in the view's scene. */
export class ParticleObject extends Object3D {
  readonly isParticleObject = true;
  readonly emitter: Emitter;
  /** Whether it leaves its parent when a one-shot has finished. */
  autoRemove = true;
  readonly #attachments: ObjectAttachments;
  readonly #copy: (emitter: Emitter) => Emitter;

  /** @internal */
  constructor(attachments: ObjectAttachments, emitter: Emitter, copy: (emitter: Emitter) => Emitter) {
    super();
    this.emitter = emitter;
    this.#attachments = attachments;
    this.#copy = copy;
    const attachment = attachments.add(this);
    this.addEventListener("removed", () => attachment.noteRemoval());
  }

  /** It has an emitter of its own, with the same params and properties, which plays from the start. */
  override clone(recursive?: boolean): this {
    const clone = new ParticleObject(this.#attachments, this.#copy(this.emitter), this.#copy);
    clone.autoRemove = this.autoRemove;
    return clone.copy(this, recursive) as this;
  }
}
