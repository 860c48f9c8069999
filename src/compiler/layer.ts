import type { Behavior } from "../format/generated/checked.js";
import type { CheckedEffect } from "../format/read.js";
import type { Code } from "../kernel/link.js";
import { assemble } from "./assemble.js";
import { birthState } from "./birth.js";
import { changingAttributes, scriptColumns } from "./changes.js";
import { Context } from "./context.js";
import { compileDrawing, type Drawing } from "./drawing.js";
import { layOut, type Layout, type State } from "./state.js";
import { compileStep } from "./step.js";
import { historyColumns } from "./trail.js";
import type { Variant } from "./variant.js";
import { compileBounds, compileRead, type View } from "./views.js";

export interface CompiledLayer {
  layout: Layout;
  /** The layer's own, then the world's. */
  behaviors: Behavior[];
  scriptColumns: Record<string, string>;
  birth: Code;
  /** For each sub-emitter that starts the layer, in the order of the effect's links. */
  childBirths: Code[];
  firstStep: Code;
  advance: Code;
  drawing: Drawing;
  /** Compiled when first asked for. */
  view(name: "read" | "bounds"): View;
}

function compileLayer(context: Context): CompiledLayer {
  const births = [birthState(context), ...context.feeds.map((feed) => birthState(context, feed))];
  const layout = layOut(births, [...changingAttributes(context), ...historyColumns(context)]);
  const store = (birth: State): Code =>
    assemble(Object.fromEntries(Object.entries(birth).filter(([name]) => layout.columns.includes(name))));
  const views: Partial<Record<"read" | "bounds", View>> = {};
  return {
    layout,
    behaviors: context.behaviors,
    scriptColumns: scriptColumns(context),
    birth: store(births[0]),
    childBirths: births.slice(1).map(store),
    firstStep: compileStep(context, layout, true),
    advance: compileStep(context, layout, false),
    drawing: compileDrawing(context, layout.state),
    view: (name) => (views[name] ??= (name === "read" ? compileRead : compileBounds)(context, layout.state)),
  };
}

export function compileEffect(effect: CheckedEffect, variant: Variant): CompiledLayer[] {
  return effect.layers.map((_, index) => compileLayer(new Context(effect, index, variant)));
}
