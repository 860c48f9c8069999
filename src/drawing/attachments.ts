// The life of a scene object that plays an effect: it plays while it is in the scene, and a one-shot then leaves.
import type { Effect } from "../format/generated/public.js";
import { checkKeys } from "../world/arguments.js";
import type { BatchSource } from "../world/draw/batch.js";
import type { Emitter } from "../world/emitter.js";
import type { LoadedEffect } from "../world/loaded.js";
import { PLAY_OPTIONS, type PlayOptions } from "../world/play-options.js";
import type { World } from "../world/world.js";
import { Tether, type SceneGraph } from "./scene-graph.js";

export type Playable = LoadedEffect | Effect | string;

export interface EffectNode {
  readonly emitter: Emitter;
  autoRemove: boolean;
  removeFromParent(): unknown;
}

export interface EditableGraph<Node> extends SceneGraph<Node> {
  addChild(parent: Node, child: Node): void;
  /** Calls the listener when the node gets a parent. Returns a function that unsubscribes. */
  onAdded(node: Node, listener: () => void): () => void;
  /** A number that changes when the view goes to another scene. */
  sceneId(): number;
}

export function worldOf(source: BatchSource, caller: string): World {
  if ("createEmitter" in source) return source as World;
  throw new TypeError(
    `${caller}: this view draws batches of your own. Make one for a world, from createWorld().`,
  );
}

/** The options for a scene object's emitter. Its position and rotation are the object's own. */
export function emitterOptions(options: PlayOptions): PlayOptions {
  checkKeys("play options", options, PLAY_OPTIONS);
  return { ...options, position: undefined, rotation: undefined };
}

export class Attachment<Node, Own extends Node & EffectNode = Node & EffectNode> {
  /** Whether it was in the scene at the last update, and had a pose. */
  isInScene = false;
  isPosed = false;
  /** Whether it was hidden when it was last drawn in the scene. What it leaves behind then stays so. */
  isHidden = false;
  isReleased = false;
  readonly #graph: EditableGraph<Node>;
  readonly #tether: Tether<Node>;
  /** An object that is not playing is held weakly, so that one which nobody will add again is garbage collected. */
  readonly #reference: WeakRef<Own>;
  #playing: Own | undefined;
  /** Whether it starts again when it is next in the scene. */
  #wasRemoved = false;
  /** The parent that it left when it finished, to which it returns if its emitter is started. */
  #home: WeakRef<Node & object> | undefined;
  #isBusy = false;
  /** While it rests: what ends that, which its ancestors hold, and the `sceneId` at the beginning. */
  #rouse: WeakRef<() => void> | undefined;
  #sceneId = 0;

  constructor(graph: EditableGraph<Node>, node: Own) {
    this.#graph = graph;
    this.#tether = new Tether(graph, true);
    this.#reference = new WeakRef(node);
    node.emitter.beforeEachUpdate(this.follow);
    this.#listen(node);
  }

  /** None while it rests. */
  get node(): Own | undefined {
    return this.isReleased || this.#rouse ? undefined : (this.#playing ?? this.#reference.deref());
  }

  /** Kills its emitter, for good. */
  release(): void {
    this.#reference.deref()?.emitter.kill();
    this.#playing = undefined;
    this.isReleased = true;
  }

  /** For when it is taken from its parent, as it may be back before the next update. */
  noteRemoval(): void {
    this.#wasRemoved ||= this.isInScene;
    this.#home = undefined;
    this.#tether.jump();
  }

  readonly follow = (isStarting: boolean, isUpdate = false): boolean => {
    if (this.#rouse && (isStarting || this.#sceneId !== this.#graph.sceneId())) this.#rouse.deref()?.();
    const { node } = this;
    if (!node || this.#isBusy) return !this.isReleased;
    // Starting an emitter calls its guide.
    this.#isBusy = true;
    try {
      this.#follow(node, isStarting);
    } finally {
      this.#isBusy = false;
    }
    // Not during a render, for which Pixi may cut a container off from its parent, with no event.
    if (isUpdate && !this.#playing && !this.isInScene) this.#rest(node);
    return true;
  };

  /** The listeners hold the object for as long as its emitter is kept, since `start` puts it back. */
  #listen(node: Own): void {
    node.emitter.on("complete", () => this.#leave(node));
    node.emitter.onEnd = () => this.#noteEnd(node);
  }

  #follow(node: Own, isStarting: boolean): void {
    const { emitter } = node;
    const home = isStarting && !this.#graph.parentOf(node) && this.#home?.deref();
    if (home) this.#graph.addChild(home, node);
    if (isStarting) this.#wasRemoved = false;
    this.#tether.trace(node);
    if (this.#tether.isInScene) {
      this.isPosed = this.#tether.move(emitter, node);
      if (this.isPosed && (emitter.isPending || this.#wasRemoved)) {
        this.#wasRemoved = false;
        if (emitter.isUnloaded) emitter.kill();
        else emitter.start();
      }
    } else if (this.isInScene && !isStarting && !emitter.isPending) {
      this.#wasRemoved = true;
      emitter.stop();
    }
    // The particles of one that is paused would never finish.
    if (!this.#tether.isInScene && this.#wasRemoved && emitter.isFrozen && emitter.address !== 0)
      emitter.kill();
    // One that is started outside the scene is stopped by the next update, unless it has been added by then.
    this.isInScene = this.#tether.isInScene || isStarting;
    this.#playing = emitter.address !== 0 || isStarting ? node : undefined;
  }

  /**
   * Outside the scene it waits to be told of its return. V8 marks over many frames, so it would never collect an
   * object that each frame read from a `WeakRef`.
   */
  #rest(node: Node): void {
    const unsubscribers: (() => void)[] = [];
    const rouse = (): void => {
      this.#rouse = undefined;
      for (const unsubscribe of unsubscribers.splice(0)) unsubscribe();
    };
    for (let at: Node | null = node; at; at = this.#graph.parentOf(at))
      unsubscribers.push(this.#graph.onAdded(at, rouse));
    this.#rouse = new WeakRef(rouse);
    this.#sceneId = this.#graph.sceneId();
  }

  /** A `stop` or `kill` after it has been added again overrules the restart. */
  #noteEnd(node: Own): void {
    if (!this.#wasRemoved) return;
    this.#tether.trace(node);
    this.#wasRemoved = !this.#tether.isInScene;
  }

  #leave(node: Own): void {
    const parent = !this.isReleased && this.#graph.parentOf(node);
    if (!parent || !node.autoRemove || this.#wasRemoved || !node.emitter.isOneShot || !node.emitter.finished)
      return;
    node.removeFromParent();
    this.#wasRemoved = true;
    this.#home = new WeakRef(parent);
  }
}

/** The scene objects of one view. */
export class Attachments<Node, Own extends Node & EffectNode> {
  readonly #graph: EditableGraph<Node>;
  readonly #all: Attachment<Node, Own>[] = [];
  readonly #collected = new FinalizationRegistry<Attachment<Node, Own>>((attachment) => attachment.release());
  /** The length at which the list is next pruned, so that it stays short even if the view is never drawn. */
  #limit = 64;

  constructor(graph: EditableGraph<Node>) {
    this.#graph = graph;
  }

  add(node: Own): Attachment<Node, Own> {
    if (this.#all.length >= this.#limit) this.#limit = 2 * this.list().length + 64;
    const attachment = new Attachment(this.#graph, node);
    this.#all.push(attachment);
    this.#collected.register(node, attachment);
    return attachment;
  }

  /** Those that are not released, in the order of their plays. The list is reused. */
  list(): readonly Attachment<Node, Own>[] {
    const all = this.#all;
    let count = 0;
    for (let index = 0; index < all.length; index++) if (!all[index].isReleased) all[count++] = all[index];
    all.length = count;
    return all;
  }

  /** Kills their emitters, for good. */
  clear(): void {
    for (const attachment of this.#all.splice(0)) attachment.release();
  }
}
