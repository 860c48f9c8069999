import { compileLayer, type CompiledLayer } from "../../compiler/layer.js";
import { POINTER_NAMES, VIEW_SIZE } from "../../format/expression/vocabulary.js";
import type { CheckedEffect } from "../../format/read.js";
import type { Program } from "../../kernel/program.js";
import type { DrawStyle } from "../draw/batch.js";
import { styleOf } from "../draw/style.js";
import { lifetimeOf, type Lifetime } from "./lifetime.js";
import { mayRest } from "./rest.js";

/** All that an effect needs in order to play, outside the kernel's memory. Equal effects share one. */
export class CompiledEffect {
  readonly checked: CheckedEffect;
  /** The longest of its layers'. */
  readonly prewarm: number;
  /** Whether it has particles that live for ever and stay where they are when it moves. */
  readonly leavesProps: boolean;
  /** For each layer. */
  readonly mayRest: boolean[];
  readonly readsPointer: boolean;
  /** Whether it depends on the viewport's size. */
  readonly readsView: boolean;
  readonly layers: CompiledLayer[];
  readonly styles: DrawStyle[];
  /** The programs of its amounts, by name, from when it is first installed. */
  readonly amounts = new Map<string, Program>();
  #lifetime: Lifetime | undefined;

  constructor(checked: CheckedEffect, fixedStep: number) {
    this.checked = checked;
    this.prewarm = longestPrewarm(checked);
    this.leavesProps = checked.layers.some(({ space, life }) => space === "world" && life === "forever");
    this.mayRest = checked.layers.map(mayRest);
    this.readsPointer = checked.layers.some(
      ({ names, behaviors, links }) =>
        Boolean(links?.pointerDistance) ||
        POINTER_NAMES.some((name) => names.has(name)) ||
        behaviors.some(({ type }) => type === "pointer"),
    );
    this.readsView = checked.layers.some(
      ({ names, shape, behaviors }) =>
        shape.type === "view" ||
        VIEW_SIZE.some((name) => names.has(name)) ||
        behaviors.some(({ type }) => type === "edges"),
    );
    this.layers = checked.layers.map((_, index) => compileLayer({ effect: checked, index, fixedStep }));
    this.styles = checked.layers.map((layer) => styleOf(layer, checked.dimensions));
  }

  get lifetime(): Lifetime {
    return (this.#lifetime ??= lifetimeOf(this.checked));
  }
}

export function longestPrewarm({ layers }: CheckedEffect): number {
  return Math.max(...layers.map(({ prewarm }) => prewarm));
}
