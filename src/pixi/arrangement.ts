// Tells the world in which order Pixi will draw a view and its scene objects. Neighbours in that order that have the
// same tint and alpha are a group, which shares its draw calls.
import type { Container, InstructionSet } from "pixi.js";
import type { Attachments } from "../drawing/attachments.js";
import type { SceneOrder } from "../world/draw/batch.js";
import { ParticleNode } from "./particle-node.js";
import type { ParticleObject } from "./object.js";

/** Of a container that is visible, renderable and not culled, as are its ancestors. */
const DISPLAYED = 7;

function isCaching({ renderGroup, parentRenderGroup }: Container): boolean {
  for (let group = renderGroup ?? parentRenderGroup; group; group = group.renderGroupParent)
    if (group.isCachedAsTexture && group.textureNeedsUpdate) return true;
  return false;
}

export class Arrangement {
  /** Whether a node is drawn into a cached texture, which also holds what is off the screen. */
  isCaching = false;
  readonly #view: ParticleNode;
  readonly #attachments: Attachments<Container, ParticleObject>;
  readonly #surveyed = new WeakMap<InstructionSet, number>();
  #survey = 0;
  #bands = 0;
  #groups = 0;

  constructor(view: ParticleNode, attachments: Attachments<Container, ParticleObject>) {
    this.#view = view;
    this.#attachments = attachments;
  }

  /** During a render, at its first node. Gives the number of groups. */
  survey(first: ParticleNode): number {
    const attachments = this.#attachments.list();
    this.#survey++;
    this.#bands = this.#groups = 0;
    this.isCaching = false;
    this.#read(first.instructions);
    this.#read(this.#view.instructions);
    for (let index = 0; index < attachments.length; index++) {
      const object = attachments[index].node;
      if (object?.emitter.isPending) attachments[index].follow(false);
      if (object?.emitter.address) this.#read(object.instructions);
    }
    return this.#groups;
  }

  /** What an object that has left the stage leaves behind is drawn as the view's own. */
  describe(order: SceneOrder): void {
    const attachments = this.#attachments.list();
    const own = this.#view.placement;
    order.placeOthers(own.band, own.survey === this.#survey ? own.group : -1);
    for (let index = 0; index < attachments.length; index++) {
      const attachment = attachments[index];
      const object = attachment.node;
      if (!object?.emitter.address) continue;
      const { survey, band, group } = object.placement;
      if (attachment.isInScene && object.parent) attachment.isHidden = survey !== this.#survey;
      if (survey === this.#survey && attachment.isPosed) order.place(object.emitter, band, group);
      else if (attachment.isHidden || !attachment.isPosed) order.hide(object.emitter);
    }
  }

  /** Or -1 if another node draws for it. */
  groupLedBy({ placement: { survey, isLeader, group } }: ParticleNode): number {
    return survey === this.#survey && isLeader ? group : -1;
  }

  #read(list: InstructionSet | null): void {
    if (!list || this.#surveyed.get(list) === this.#survey) return;
    this.#surveyed.set(list, this.#survey);
    let previous: ParticleNode | null = null;
    for (let index = 0; index < list.instructionSize; index++) {
      const node: unknown = list.instructions[index];
      if (!(node instanceof ParticleNode) || node.view !== this.#view) previous = null;
      else if (node.instructions === list && node.isRenderable && node.globalDisplayStatus === DISPLAYED) {
        const {
          placement,
          groupTransform: { a, b, c, d },
        } = node;
        if (a * d === b * c || !(node.renderGroup ?? node.parentRenderGroup)) continue;
        placement.survey = this.#survey;
        placement.band = this.#bands++;
        placement.isLeader = previous?.groupColorAlpha !== node.groupColorAlpha;
        placement.group = placement.isLeader ? this.#groups++ : this.#groups - 1;
        this.isCaching ||= isCaching(node);
        previous = node;
      }
    }
  }
}
