import { ArrowDown, ArrowUp, Copy, Ellipsis, Eye, EyeOff, Focus, Pencil, Plus, Trash2 } from "lucide-react";
import { useEffect, useState, type KeyboardEvent, type PointerEvent, type ReactNode } from "react";
import { clamp, isWithin, listOf, objectOf, pathText } from "../document/json.js";
import {
  addLayer,
  duplicateLayer,
  isShown,
  layerName,
  layerPath,
  layersOf,
  moveLayer,
  removeLayer,
  renameLayer,
  toggleVisibility,
} from "../document/layers.js";
import { starterLayer } from "../document/starters.js";
import { useDocument } from "../document/store.js";
import { inWords } from "../schema/form.js";
import { pick, useSession } from "../session.js";
import { viewUnit } from "../viewport/view.js";
import { IconButton } from "../widgets/buttons.js";
import { drag } from "../widgets/drag.js";
import { TextInput } from "../widgets/inputs.js";
import { Menu, type MenuItem } from "../widgets/popups.js";
import { layerColor, RoleIcon } from "../widgets/roles.js";

const choose = (layer: number): void =>
  useSession.setState({
    layer,
    picked: undefined,
    tab: useSession.getState().tab === "json" ? "json" : "layer",
  });
const focusLayer = (index: number): unknown =>
  setTimeout(() => document.querySelectorAll<HTMLElement>(".layer .name")[index]?.focus());

/** The chosen layer's emitter and behaviours. They have their own list, so that choosing a layer moves no other. */
export function Parts(): ReactNode {
  const json = useDocument(({ now }) => now.json);
  const chosen = useSession((session) => session.layer);
  const [layer = {}, path] = [layersOf(json)[chosen], layerPath(json, chosen)];
  const picked = useSession((session) => session.picked?.path ?? "");
  const parts = [
    {
      role: "emitter",
      label: `Emitter · ${objectOf(layer.shape).type ?? "point"}`,
      path: [...path, "shape"],
    },
    ...listOf(layer.behaviors)
      .map(objectOf)
      .map(({ type, region }, index) => ({
        role: String(type),
        label: inWords(String(type)) + (region ? " · region" : ""),
        path: [...path, "behaviors", index],
      })),
  ];
  return (
    <section className="parts" aria-label="In the layer">
      <header className="bar">
        <h2>In {layerName(layer, chosen)}</h2>
      </header>
      <div className="scroll">
        {parts.map((part, index) => (
          <button
            key={index}
            className="part"
            aria-current={isWithin(picked, pathText(part.path))}
            onClick={() => pick(part.path)}
          >
            <RoleIcon role={part.role} size={13} /> <span>{part.label}</span>
          </button>
        ))}
      </div>
    </section>
  );
}

export function Layers(): ReactNode {
  const { json, visibility, problem } = useDocument(({ now }) => now);
  const chosen = useSession((session) => session.layer);
  const [renamed, setRenamed] = useState<number>();
  const [drop, setDrop] = useState<{ from: number; to: number }>();
  const layers = layersOf(json);

  useEffect(() => {
    for (const row of document.querySelectorAll(
      'li:has(> .layer[aria-current="true"]), .lane[aria-current="true"]',
    ))
      row.scrollIntoView({ block: "nearest" });
  }, [chosen]);

  function move(from: number, wanted: number): void {
    const to = clamp(wanted, 0, layers.length - 1);
    moveLayer(from, to);
    choose(to);
    focusLayer(to);
  }

  function carry(event: PointerEvent, from: number): void {
    let to = from;
    const follow = (_dx: number, _dy: number, { clientY }: globalThis.PointerEvent): void => {
      const rows = [...document.querySelectorAll(".layer")];
      to = Math.max(
        0,
        rows.findLastIndex((row) => row.getBoundingClientRect().top < clientY),
      );
      setDrop({ from, to });
    };
    drag(event, follow, () => {
      setDrop(undefined);
      if (to !== from) move(from, to);
    });
  }

  function onKeyDown(event: KeyboardEvent, index: number): void {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (step) move(event.altKey ? index : clamp(index + step, 0, layers.length - 1), index + step);
    else if (event.key === "F2") setRenamed(index);
    else if (event.key === "Delete" && layers.length > 1) removeLayer(index);
    else return;
    event.preventDefault();
  }

  function items(index: number): MenuItem[][] {
    const duplicate = (): void => {
      duplicateLayer(index);
      choose(index + 1);
    };
    return [
      [
        // Once the menu has given the focus back.
        { label: "Rename", icon: <Pencil size={13} />, run: () => setTimeout(setRenamed, 50, index) },
        { label: "Duplicate", icon: <Copy size={13} />, run: duplicate },
        { label: "Move up", icon: <ArrowUp size={13} />, run: () => move(index, index - 1) },
        { label: "Move down", icon: <ArrowDown size={13} />, run: () => move(index, index + 1) },
      ],
      layers.length > 1
        ? [{ label: "Delete", icon: <Trash2 size={13} />, run: () => removeLayer(index) }]
        : [],
    ];
  }

  function add(): void {
    addLayer(starterLayer(viewUnit()), layers.length);
    choose(layers.length);
  }

  return (
    <section className="layers" aria-label="Layers" inert={problem?.offset !== undefined}>
      <header className="bar">
        <h2>Layers</h2>
        <IconButton icon={Plus} label="Add a layer" onClick={add} />
      </header>
      <ul className="scroll">
        {layers.map((layer, index) => {
          const name = layerName(layer, index);
          const isHidden = visibility[index] === "hidden";
          return (
            <li
              key={index}
              data-drop={
                drop?.to === index && drop.from !== index
                  ? drop.from < index
                    ? "after"
                    : "before"
                  : undefined
              }
            >
              <div
                className="layer"
                aria-current={index === chosen}
                data-shown={isShown(visibility, index)}
                data-invalid={isWithin(problem?.path ?? "", `layers[${index}]`)}
              >
                <i style={{ background: layerColor(index) }} />
                {renamed === index ? (
                  <TextInput
                    autoFocus
                    label="Layer name"
                    value={name}
                    onCommit={(text) => renameLayer(index, text.trim())}
                    onBlur={() => setRenamed(undefined)}
                    onKeyDown={({ key }) => {
                      if (key !== "Enter" && key !== "Escape") return;
                      setRenamed(undefined);
                      focusLayer(index);
                    }}
                  />
                ) : (
                  <button
                    className="name"
                    onClick={() => choose(index)}
                    onDoubleClick={() => setRenamed(index)}
                    onPointerDown={(event) => carry(event, index)}
                    onKeyDown={(event) => onKeyDown(event, index)}
                  >
                    {name}
                  </button>
                )}
                <IconButton
                  icon={Focus}
                  label={`Solo ${name}`}
                  pressed={visibility[index] === "solo"}
                  onClick={() => toggleVisibility(index, "solo")}
                />
                <IconButton
                  icon={isHidden ? EyeOff : Eye}
                  label={`Hide ${name}`}
                  pressed={isHidden}
                  onClick={() => toggleVisibility(index, "hidden")}
                />
                <Menu items={() => items(index)}>
                  <IconButton icon={Ellipsis} label={`More for ${name}`} />
                </Menu>
              </div>
            </li>
          );
        })}
      </ul>
    </section>
  );
}
