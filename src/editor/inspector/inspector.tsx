import { Tabs } from "radix-ui";
import { useEffect, useRef, useState, type ReactNode, type SyntheticEvent } from "react";
import { isWithin, parsePath, pathText, type Path } from "../document/json.js";
import { layerName, layerPath, layersOf } from "../document/layers.js";
import { editAt, useDocument } from "../document/store.js";
import { JsonView } from "../panels/json-view.js";
import { EFFECT, LAYER } from "../schema/form.js";
import { useSession } from "../session.js";
import { Behaviors } from "./behaviors.js";
import type { OnChange } from "./field.js";
import { KeyRows } from "./rows.js";

/** Which page has which of a layer's keys. The last takes all the others, so a new key needs no entry. */
const PAGES: Record<string, string[]> = {
  Emit: [
    "emit",
    "life",
    "shape",
    "delay",
    "duration",
    "loop",
    "prewarm",
    "capacity",
    "whenFull",
    "space",
    "subEmitters",
  ],
  Motion: [
    "speed",
    "direction",
    "spread",
    "velocity",
    "inheritVelocity",
    "acceleration",
    "rotation",
    "inheritRotation",
    "spin",
    "energy",
  ],
  Forces: ["behaviors", "worldBehaviors"],
  Look: ["color", "size", "alpha", "sprite"],
  Render: ["render", "trail", "light"],
  Custom: [],
};

const pageOf = (key: unknown): string =>
  Object.keys(PAGES).find((page) => PAGES[page].includes(key as string)) ?? "Custom";

/** Typing is one step for as long as it stays in one control. */
const editorOf =
  (path: Path): OnChange =>
  (value, isTyping) =>
    editAt(path, value, isTyping ? pathText(path) + document.activeElement?.ariaLabel : undefined);

function LayerPages(): ReactNode {
  const { json, problem } = useDocument(({ now }) => now);
  const index = useSession((session) => session.layer);
  const picked = useSession((session) => session.picked);
  const path = layerPath(json, index);
  const keyIn = (text = ""): unknown =>
    path.length === 0 || isWithin(text, pathText(path)) ? parsePath(text)[path.length] : undefined;
  const [chosen, choose] = useState({ page: "Emit", picked });
  if (chosen.picked !== picked)
    choose({ page: keyIn(picked?.path) ? pageOf(keyIn(picked?.path)) : chosen.page, picked });
  const { page } = chosen;
  const layer = layersOf(json)[index];
  if (!layer) return <p className="empty">There is no layer.</p>;
  const isElsewhere = (key: string): boolean =>
    key === "name" || (path.length === 0 && Object.hasOwn(EFFECT.keys, key));
  const others = Object.keys({ ...LAYER.keys, ...layer }).filter(
    (key) => pageOf(key) === "Custom" && !isElsewhere(key),
  );
  const faulty = keyIn(problem?.path);
  return (
    <Tabs.Root className="pages" value={page} onValueChange={(next) => choose({ page: next, picked })}>
      <Tabs.List className="segments" aria-label="Parts of the layer">
        {Object.keys(PAGES).map((name) => (
          <Tabs.Trigger
            key={name}
            value={name}
            data-invalid={typeof faulty === "string" && !isElsewhere(faulty) && pageOf(faulty) === name}
          >
            {name}
          </Tabs.Trigger>
        ))}
      </Tabs.List>
      <Tabs.Content key={`${page} ${index}`} className="scroll" value={page} tabIndex={-1}>
        {page === "Forces" && <Behaviors value={layer.behaviors} path={[...path, "behaviors"]} />}
        <KeyRows
          keys={LAYER.keys}
          names={page === "Custom" ? others : PAGES[page].filter((key) => key !== "behaviors")}
          value={layer}
          path={path}
          onChange={editorOf(path)}
        />
      </Tabs.Content>
    </Tabs.Root>
  );
}

function EffectPage(): ReactNode {
  const json = useDocument(({ now }) => now.json);
  const names = Object.keys({ ...EFFECT.keys, ...(json.layers === undefined ? {} : json) }).filter(
    (key) => !["layers", "$schema", "version"].includes(key),
  );
  return (
    <div className="scroll">
      <KeyRows keys={EFFECT.keys} names={names} value={json} path={[]} onChange={editorOf([])} />
    </div>
  );
}

export function Inspector(): ReactNode {
  const { tab, layer, picked } = useSession();
  const name = useDocument(({ now }) => layerName(layersOf(now.json)[layer] ?? {}, layer));
  const isUnreadable = useDocument(({ now }) => now.problem?.offset !== undefined);
  const [help, setHelp] = useState<DOMStringMap>();
  const panel = useRef<HTMLDivElement>(null);

  useEffect(() => {
    const fields = [...panel.current!.querySelectorAll<HTMLElement>("[data-path]")];
    if (picked)
      fields
        .findLast(({ dataset }) => isWithin(picked.path, dataset.path!))
        ?.scrollIntoView({ block: "nearest" });
  }, [picked]);

  function explain({ target }: SyntheticEvent): void {
    const about = (target as Element).closest<HTMLElement>("[data-help]")?.dataset;
    if (about?.help) setHelp(about);
  }

  return (
    <Tabs.Root
      className="inspector"
      ref={panel}
      value={tab}
      onValueChange={(next) => useSession.setState({ tab: next as typeof tab })}
      onPointerOver={explain}
      onFocus={explain}
    >
      <Tabs.List className="bar tabs" aria-label="Inspector">
        <Tabs.Trigger value="layer">
          <span>{name}</span>
        </Tabs.Trigger>
        <Tabs.Trigger value="effect">Effect</Tabs.Trigger>
        <Tabs.Trigger value="json">JSON</Tabs.Trigger>
      </Tabs.List>
      <Tabs.Content className="pages" value={tab} tabIndex={-1} inert={isUnreadable && tab !== "json"}>
        {tab === "layer" ? <LayerPages /> : tab === "effect" ? <EffectPage /> : <JsonView />}
      </Tabs.Content>
      {tab !== "json" && (
        <footer className="help" aria-live="polite">
          {help ? (
            <>
              <b>{help.label}</b>{" "}
              {help.help!.split("`").map((part, at) => (at % 2 ? <code key={at}>{part}</code> : part))}
            </>
          ) : (
            <>
              Drag a number to change it. Type <code>1..2</code> for a range, or an expression such as{" "}
              <code>2 * sin(time)</code>.
            </>
          )}
        </footer>
      )}
    </Tabs.Root>
  );
}
