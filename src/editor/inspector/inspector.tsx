import { Tabs } from "radix-ui";
import { useEffect, useRef, useState, type ReactNode, type SyntheticEvent } from "react";
import { isWithin, parsePath, pathText, type JsonObject, type Path } from "../document/json.js";
import { layerName, layerPath, layersOf } from "../document/layers.js";
import { editAt, useDocument } from "../document/store.js";
import { JsonView } from "../panels/json-view.js";
import { EFFECT, LAYER, type FormOf } from "../schema/form.js";
import { useSession } from "../session.js";
import { Behaviors } from "./behaviors.js";
import { editLayerAt } from "./edit.js";
import type { OnChange } from "./field.js";
import { pageOf, PAGES, standsApart } from "./pages.js";
import { Recipes } from "./recipes.js";
import { KeyRows } from "./rows.js";

/** Typing is one step for as long as it stays in one control. */
const editorOf =
  (path: Path, edit: typeof editAt): OnChange =>
  (value, isTyping) =>
    edit(path, value, isTyping ? pathText(path) + document.activeElement?.ariaLabel : undefined);

/** The row of a layer's key, such as `life`, or of a key in one of its groups, such as `sprite.tile`. */
function LayerRow({ layer, base, name }: { layer: JsonObject; base: Path; name: string }): ReactNode {
  const [outer, inner] = standsApart([name]) ? name.split(".") : [name];
  const path = inner ? [...base, outer] : base;
  return (
    <KeyRows
      keys={inner ? (LAYER.keys[outer].form as FormOf<"group">).keys : LAYER.keys}
      names={[inner ?? outer]}
      value={inner ? layer[outer] : layer}
      path={path}
      onChange={editorOf(path, editLayerAt)}
    />
  );
}

function LayerPages(): ReactNode {
  const { json, problem } = useDocument(({ now }) => now);
  const index = useSession((session) => session.layer);
  const picked = useSession((session) => session.picked);
  const path = layerPath(json, index);
  const keysIn = (text = ""): Path =>
    path.length === 0 || isWithin(text, pathText(path)) ? parsePath(text).slice(path.length) : [];
  const [chosen, choose] = useState({ page: "Emit", picked });
  if (chosen.picked !== picked)
    choose({ page: keysIn(picked?.path).length ? pageOf(keysIn(picked?.path)) : chosen.page, picked });
  const { page } = chosen;
  const layer = layersOf(json)[index];
  if (!layer) return <p className="empty">There is no layer.</p>;
  const isElsewhere = (key: string): boolean =>
    key === "name" || (path.length === 0 && Object.hasOwn(EFFECT.keys, key));
  const others = Object.keys({ ...LAYER.keys, ...layer }).filter(
    (key) => pageOf([key]) === "Custom" && !isElsewhere(key),
  );
  const faulty = keysIn(problem?.path);
  return (
    <Tabs.Root className="pages" value={page} onValueChange={(next) => choose({ page: next, picked })}>
      <Tabs.List className="segments" aria-label="Parts of the layer">
        {Object.keys(PAGES).map((name) => (
          <Tabs.Trigger
            key={name}
            value={name}
            data-invalid={typeof faulty[0] === "string" && !isElsewhere(faulty[0]) && pageOf(faulty) === name}
          >
            {name}
          </Tabs.Trigger>
        ))}
      </Tabs.List>
      <Tabs.Content key={`${page} ${index}`} className="scroll" value={page} tabIndex={-1}>
        {page === "Forces" && <Behaviors value={layer.behaviors} path={[...path, "behaviors"]} />}
        {page === "Material" && <Recipes />}
        {(page === "Custom" ? others : PAGES[page].filter((key) => key !== "behaviors")).map((name) => (
          <LayerRow key={name} layer={layer} base={path} name={name} />
        ))}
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
      <KeyRows keys={EFFECT.keys} names={names} value={json} path={[]} onChange={editorOf([], editAt)} />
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
