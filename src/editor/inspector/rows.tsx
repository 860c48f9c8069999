// A row for each key of the schema, with rows below it for what it holds.
import { Ellipsis, Plus, RotateCcw, Trash2 } from "lucide-react";
import { useLayoutEffect, useRef, type ReactNode } from "react";
import { isWithin, listOf, objectOf, pathText, setAt, type Json, type Path } from "../document/json.js";
import { useDocument } from "../document/store.js";
import { variantOf, type Key } from "../schema/form.js";
import { blank, optionFor, optionLabel } from "../schema/values.js";
import { TextInput } from "../widgets/inputs.js";
import { Menu, type MenuItem } from "../widgets/popups.js";
import { Control } from "./controls.js";
import { CurveInput } from "./curve.js";
import { siteAt } from "./edit.js";
import type { Field, OnChange } from "./field.js";
import { geometryRow } from "./geometry.js";
import { asKind, formFor, isRuledOut, isShortest, kindsOf, newItem, RAW } from "./offers.js";
import { standsApart } from "./pages.js";

interface RowProps {
  /** `value` is the file's, and undefined where it has none. */
  about: Key;
  value: Json | undefined;
  path: Path;
  /** Names its controls for a screen reader, where the label alone would not do. */
  name?: string;
  onChange: OnChange;
  /** For an item of a list or a record, which is removed and not reset. */
  isItem?: boolean;
}

export function Row({
  about,
  value: given,
  path,
  name = about.label,
  onChange,
  isItem,
}: RowProps): ReactNode {
  const value = given === undefined ? about.fallback : given;
  const element = useRef<HTMLDivElement>(null);
  const hadFocus = element.current?.contains(document.activeElement);
  const params = useDocument(({ now }) => now.json.params);
  const options = kindsOf(about.form, value, path, params);
  const fitting = formFor(about.form, value);
  // "red" may be the beginning of "red * 2", so an expression stays one while it is typed.
  const isTyped = fitting.is === "color" && hadFocus && document.activeElement!.matches(".cm-content");
  const form = (isTyped && options.find(({ is }) => is === "expression")) || fitting;
  const id = pathText(path);
  const hasRows = value !== undefined && ["group", "list", "record", "tagged"].includes(form.is);
  const problem = useDocument(({ now }) =>
    now.problem && (hasRows ? now.problem.path === id : isWithin(now.problem.path, id))
      ? now.problem.message
      : undefined,
  );
  const field = { form, value, path, label: name, unit: about.unit, onChange };
  const isRemoved = isItem || about.fallback === undefined;

  // Typing an expression in place of a number replaces the control, and the keyboard must not lose its place.
  useLayoutEffect(() => {
    if (hadFocus && document.activeElement === document.body)
      element
        .current!.querySelector<HTMLElement>(".control :is(input, select, .cm-content), button")
        ?.focus();
  }, [form.is]);

  function items(): MenuItem[][] {
    const checked = optionFor(about.form, value);
    const kinds = options.map((option) => ({
      label: optionLabel(option),
      checked: option === checked,
      run: () => option === form || onChange(asKind(about, value, option, params)),
    }));
    const Icon = isRemoved ? Trash2 : RotateCcw;
    const clear = {
      label: isRemoved ? "Remove" : "Reset",
      icon: <Icon size={13} />,
      run: () => onChange(undefined),
    };
    return [kinds, given === undefined || about.required ? [] : [clear]];
  }

  const showsUnit =
    about.unit && !["number", "range", "choice"].includes(form.is) && !/^[xyz]$/.test(String(path.at(-1)));
  return (
    <div
      className="field"
      ref={element}
      data-path={id}
      data-branch={hasRows}
      data-set={given !== undefined}
      data-invalid={problem !== undefined}
    >
      <div
        className="row"
        data-help={about.help ?? ""}
        data-label={about.unit ? `${about.label} (${about.unit})` : about.label}
      >
        <span className="label">
          {about.label} {showsUnit && <small>({about.unit})</small>}
        </span>
        <div className="control">
          <Control {...field} whole={about.form} />
          {form.is === "list" && value !== undefined && listOf(value).length < form.max && (
            <button
              className="button add"
              aria-label={`Add to ${name}`}
              onClick={() => onChange([...listOf(value), newItem(form.item, listOf(value), siteAt(path))])}
            >
              <Plus size={12} /> Add
            </button>
          )}
          {form.is === "record" && value !== undefined && <AddName {...field} form={form} />}
        </div>
        {(options.length > 0 || (given !== undefined && !about.required)) && (
          <Menu items={items}>
            <button className="icon more" aria-label={`${name} options`}>
              <Ellipsis size={14} />
            </button>
          </Menu>
        )}
      </div>
      {form.is === "curve" && value !== undefined && <CurveInput {...field} form={form} />}
      {problem && <p className="problem">{problem}</p>}
      {hasRows && (
        <div className="rows">
          <Children {...field} />
        </div>
      )}
    </div>
  );
}

function AddName({ form, value, label, onChange }: Field<"record">): ReactNode {
  const add = (name: string): unknown =>
    name && !Object.hasOwn(objectOf(value), name) && onChange(setAt(value, [name], blank(form.item)));
  return (
    <TextInput
      label={`New name in ${label}`}
      placeholder="Type a name to add"
      value=""
      onCommit={(text) => add(text.trim())}
    />
  );
}

interface KeyRowsProps extends Omit<Field, "form" | "label"> {
  keys: Record<string, Key>;
  label?: string;
  /** Which keys to show. One that the schema lacks is shown too, so that it can be removed. */
  names: string[];
}

export function KeyRows({ keys, value, path, label, unit, names, onChange }: KeyRowsProps): ReactNode {
  const object = objectOf(value);
  return names.map((name) => {
    const about: Key = Object.hasOwn(keys, name) ? keys[name] : { form: RAW, label: name };
    const inherits = /^([xyz]|start|end|pick)$/.test(name);
    return (
      <Row
        key={name}
        about={inherits ? { ...about, unit: about.unit ?? unit } : about}
        name={label && `${label} ${about.label.toLowerCase()}`}
        value={Object.hasOwn(object, name) ? object[name] : undefined}
        path={[...path, name]}
        onChange={(next, isTyping) => onChange(setAt(object, [name], next), isTyping)}
      />
    );
  });
}

export function Children({ form, ...field }: Field): ReactNode {
  const { value, path, label, unit, onChange } = field;
  if (form.is === "group" || form.is === "tagged") {
    const keys = (form.is === "group" ? form : variantOf(form, objectOf(value).type))?.keys ?? {};
    const geometry = geometryRow(keys);
    const elsewhere = [...(geometry?.names ?? []), ...(form.is === "tagged" ? ["type"] : [])];
    const names = Object.keys({ ...keys, ...objectOf(value) }).filter(
      (name) =>
        !elsewhere.includes(name) && !standsApart([...path, name]) && !isRuledOut(objectOf(value), name),
    );
    return (
      <>
        {geometry && <geometry.Row {...field} />}
        {elsewhere.map((name) => (
          <Problem key={name} path={[...path, name]} />
        ))}
        <KeyRows {...field} keys={keys} names={names} />
      </>
    );
  }
  if (form.is !== "list" && form.is !== "record") return null;
  const entries = form.is === "list" ? [...listOf(value).entries()] : Object.entries(objectOf(value));
  return entries.map(([key, item]) => {
    const title = typeof key === "number" ? String(key + 1) : key;
    return (
      <Row
        isItem
        key={key}
        about={{ form: form.item, label: title, unit, required: isShortest(form, value) }}
        name={`${label} ${title}`}
        value={item}
        path={[...path, key]}
        onChange={(next, isTyping) => onChange(setAt(value, [key], next), isTyping)}
      />
    );
  });
}

function Problem({ path }: { path: Path }): ReactNode {
  const problem = useDocument(({ now }) => now.problem);
  return problem && isWithin(problem.path, pathText(path)) && <p className="problem">{problem.message}</p>;
}
