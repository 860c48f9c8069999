import { BIRTH_PLACE } from "../format/expression/vocabulary.js";
import type { Program } from "../kernel/program.js";
import { birthState } from "./birth/birth.js";
import { changingAttributes, optionalAttributes, scriptColumns } from "./changes.js";
import { Context, type LayerSource } from "./context.js";
import { compileView, type CompiledView } from "./draw/view.js";
import { buildProgram, Graph } from "./ir/graph.js";
import { HOME, Layout, POSITION, PREVIOUS } from "./state.js";
import { WORLD_NEEDS } from "./step/environment.js";
import { fadeAttributes } from "./step/fade.js";
import { compileStep } from "./step/step.js";
import { endColumns, historyColumns } from "./step/trail.js";

/** A layer's programs, for any emitters in any world with its fixed step. */
export interface CompiledLayer {
  layout: Layout;
  /** For each slot, 1, 2 or 3 if it holds an x, y or z in world coordinates, and 0 otherwise. */
  worldAxes: number[];
  /** By the names that hooks know them by, the slots that a script behaviour sees. */
  scriptSlots: [name: string, slot: number][];
  /** The slot of the first position that a trail remembers. The rest of the state's follow it. */
  history: number;
  /** Its own, and then one for each sub-emitter that starts it, in the order of the effect's links. */
  births: Program[];
  step: Program;
  view: CompiledView;
}

function worldAxesOf({ isLocal }: Context, slots: readonly string[], history: number): number[] {
  const positions: readonly string[] = isLocal
    ? BIRTH_PLACE
    : [...BIRTH_PLACE, ...POSITION, ...PREVIOUS, ...HOME];
  return slots.map(
    (name, slot) => ((slot >= history && !isLocal ? slot - history : positions.indexOf(name)) % 3) + 1,
  );
}

export function compileLayer(source: LayerSource): CompiledLayer {
  const feeds = source.effect.links.filter(({ child }) => child === source.index);
  const births = [undefined, ...feeds].map((feed) => {
    const graph = new Graph();
    const context = graph.build(() => new Context(source));
    return { graph, context, state: { ...graph.build(() => birthState(context, feed)), deadline: Infinity } };
  });
  const [{ context }] = births;
  const trail = historyColumns(context);
  const states = births.map(({ state }) => state);
  const layout = new Layout(states, [...changingAttributes(context), ...endColumns(context), ...trail], {
    ...optionalAttributes(context),
    ...fadeAttributes(context),
  });
  const history = layout.slots.length - trail.length;
  for (const { graph, state } of births) graph.build(() => layout.write(state));
  return {
    layout,
    worldAxes: worldAxesOf(context, layout.slots, history),
    scriptSlots: scriptColumns(context).map(([name, attribute]) => [name, layout.slots.indexOf(attribute)]),
    history,
    births: births.map(({ graph }) => graph.finish()),
    step: buildProgram(
      () => compileStep(new Context(source), layout, history),
      context.layer.worldBehaviors ? 0 : WORLD_NEEDS,
    ),
    view: compileView(source, layout, history),
  };
}
