import { ChevronRight, Copy, Plus, Trash2 } from "lucide-react";
import { Collapsible } from "radix-ui";
import { useRef, type MouseEvent, type ReactNode } from "react";
import { isObject, isWithin, listOf, objectOf, pathText, type Json, type Path } from "../document/json.js";
import { editAt, useDocument } from "../document/store.js";
import { behaviorMenu, removeBehavior } from "../panels/behaviors.js";
import { BEHAVIOR, inWords, variantOf } from "../schema/form.js";
import { pick, useSession } from "../session.js";
import { IconButton } from "../widgets/buttons.js";
import { Menu } from "../widgets/popups.js";
import { RoleIcon } from "../widgets/roles.js";
import { editLayerAt } from "./edit.js";
import { Children } from "./rows.js";

function Card({ value, path, onCopy }: { value: Json; path: Path; onCopy(): void }): ReactNode {
  const id = pathText(path);
  const type = String(objectOf(value).type);
  const label = inWords(type);
  const isPicked = useSession(({ picked }) => picked !== undefined && isWithin(picked.path, id));
  const isFaulty = useDocument(({ now }) => now.problem !== undefined && isWithin(now.problem.path, id));
  return (
    <Collapsible.Root
      className="card"
      data-path={id}
      open={isPicked || isFaulty}
      onOpenChange={(open) => pick(open ? path : path.slice(0, -1))}
    >
      <header data-label={label} data-help={variantOf(BEHAVIOR, type)?.help ?? ""}>
        <Collapsible.Trigger>
          <ChevronRight size={13} className="chevron" />
          <RoleIcon role={type} />
          <span>{label}</span>
        </Collapsible.Trigger>
        <IconButton icon={Copy} label={`Duplicate ${label}`} onClick={onCopy} />
        <IconButton icon={Trash2} label={`Remove ${label}`} onClick={() => removeBehavior(path)} />
      </header>
      <Collapsible.Content>
        {isObject(value) && (
          <Children
            form={BEHAVIOR}
            value={value}
            path={path}
            label={label}
            onChange={(next, isTyping) => editLayerAt(path, next, isTyping ? id : undefined)}
          />
        )}
      </Collapsible.Content>
    </Collapsible.Root>
  );
}

export function Behaviors({ value, path }: { value: Json | undefined; path: Path }): ReactNode {
  const all = listOf(value);
  const hasShifted = useRef(false);
  // Each button of a card's header shifts the cards, so the second click of a double click would land on some other control.
  function onClickCapture(event: MouseEvent): void {
    if (event.detail < 2) hasShifted.current = (event.target as Element).closest(".card > header") !== null;
    else if (hasShifted.current) event.stopPropagation();
  }
  return (
    <div className="cards" onClickCapture={onClickCapture}>
      {all.map((each, index) => (
        <Card
          key={index}
          value={each}
          path={[...path, index]}
          onCopy={() => editAt(path, all.toSpliced(index, 0, each))}
        />
      ))}
      {all.length === 0 && <p className="empty">Nothing acts on this layer yet.</p>}
      <Menu items={behaviorMenu}>
        <button className="button">
          <Plus size={14} /> Add a force, collider or collector
        </button>
      </Menu>
    </div>
  );
}
