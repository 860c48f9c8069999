// The controls that fit on a row.
import { Plus } from "lucide-react";
import { Switch } from "radix-ui";
import { useId, useState, type ReactNode } from "react";
import { listOf, objectOf, setAt, type Json } from "../document/json.js";
import { layersOf } from "../document/layers.js";
import { useDocument } from "../document/store.js";
import { inWords, type Form, type FormOf } from "../schema/form.js";
import { paramNames } from "../schema/params.js";
import { blank, fit, optionFor, retype } from "../schema/values.js";
import { ColorInput } from "../widgets/color.js";
import { NumberInput, TextInput } from "../widgets/inputs.js";
import { ExpressionInput } from "./expression.js";
import type { Field } from "./field.js";
import { TextureInput } from "./texture.js";

/** What typed text means: `1..2` or `low..high` is a range, and anything else a number, an expression or a word. */
function readTyped(text: string, whole: Form): Json | undefined {
  const ends = text
    .split("..")
    .map((end) => (end.trim() && isFinite(Number(end)) ? Number(end) : end.trim()));
  if (ends.length === 2 && !ends.includes("") && fit(whole, ends)) return ends;
  return ends.length === 1 && typeof ends[0] === "number" ? ends[0] : text || undefined;
}

/** `whole` is the key's form, of which the field's is one option. */
function Numeric({
  form,
  value,
  label,
  unit,
  onChange,
  whole,
  prefix,
}: Field<"number"> & { whole: Form; prefix?: string }): ReactNode {
  const onText = (text: string): void => onChange(readTyped(text, whole));
  return (
    <NumberInput
      {...form}
      {...{ label, unit, prefix, onChange, onText }}
      value={value as number | undefined}
    />
  );
}

function ColorField({ value, path, label, onChange }: Field): ReactNode {
  // A param's default is never another param's name.
  const params = useDocument(({ now }) => (path[0] === "params" ? undefined : now.json.params));
  return <ColorInput label={label} value={value as string} params={params} onChange={onChange} />;
}

function ParamInput({ form, value, label, whole, onChange }: Field<"param"> & { whole: Form }): ReactNode {
  const params = useDocument(({ now }) => now.json.params);
  const list = useId();
  return (
    <>
      <TextInput
        label={label}
        list={list}
        value={String(value)}
        onCommit={(text) => onChange(readTyped(text.trim(), whole))}
      />
      <datalist id={list}>
        {paramNames(params, form.type).map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </>
  );
}

function VectorInput({ form, value, path, label, onChange }: Field<"vector">): ReactNode {
  const flat = useDocument(({ now }) => now.json.dimensions === 2);
  const point = objectOf(value);
  const isNeeded = (axis: string): boolean =>
    !flat || axis !== "z" || Boolean(point.z) || /rotation|axis/.test(String(path.at(-1)));
  return Object.entries(form.keys)
    .filter(([axis]) => isNeeded(axis))
    .map(([axis, key]) => (
      <Numeric
        key={axis}
        form={optionFor(key.form, 0) as FormOf<"number">}
        whole={key.form}
        value={point[axis] ?? key.fallback}
        path={[...path, axis]}
        prefix={axis}
        label={`${label} ${axis}`}
        onChange={(next, isTyping) => onChange(setAt(point, [axis], next), isTyping)}
      />
    ));
}

function Select({
  label,
  options,
  value,
  onPick,
}: {
  label: string;
  options: (string | number)[];
  value: unknown;
  onPick(index: number): void;
}): ReactNode {
  const index = options.findIndex((option) => option === value);
  return (
    <select aria-label={label} value={index} onChange={(event) => onPick(Number(event.target.value))}>
      {index < 0 && (
        <option value={-1} disabled>
          –
        </option>
      )}
      {options.map((option, at) => (
        <option key={at} value={at}>
          {inWords(String(option))}
        </option>
      ))}
    </select>
  );
}

/** For data too long for a row each, and for a value that fits no other control. */
function RawInput({ value, label, onChange }: Field): ReactNode {
  const [refusal, refuse] = useState<{ text: string; over: Json | undefined }>();
  const typed = refusal?.over === value ? refusal?.text : undefined;
  function onCommit(text: string): void {
    try {
      onChange(text.trim() ? (JSON.parse(text) as Json) : undefined);
      refuse(undefined);
    } catch {
      refuse({ text, over: value });
    }
  }
  return (
    <div className="stack">
      <TextInput
        className="raw"
        label={label}
        placeholder="JSON"
        value={typed ?? JSON.stringify(value) ?? ""}
        onCommit={onCommit}
      />
      {typed !== undefined && <p className="problem">Not valid JSON, so it is not applied.</p>}
    </div>
  );
}

function TextField({ value, path, label, onChange }: Field): ReactNode {
  const json = useDocument(({ now }) => now.json);
  const names =
    path.at(-1) === "layer"
      ? layersOf(json).map(({ name }, index) => (typeof name === "string" ? name : index))
      : undefined;
  if (names)
    return <Select label={label} options={names} value={value} onPick={(index) => onChange(names[index])} />;
  return (
    <TextInput label={label} value={String(value ?? "")} onCommit={(text) => onChange(text || undefined)} />
  );
}

export function Control(field: Field & { whole: Form }): ReactNode {
  const { form, value, label, unit, onChange } = field;
  switch (form.is) {
    case "number":
      return <Numeric {...field} form={form} />;
    case "flag":
      return (
        <Switch.Root
          className="switch"
          aria-label={label}
          checked={value === true}
          onCheckedChange={(checked) => onChange(checked)}
        >
          <Switch.Thumb />
        </Switch.Root>
      );
    case "text":
      return <TextField {...field} />;
    case "choice":
      return (
        <Select
          label={label}
          options={form.choices}
          value={value}
          onPick={(index) => onChange(form.choices[index])}
        />
      );
    case "anything":
      return <RawInput {...field} />;
  }
  if (value === undefined)
    return (
      <button className="button add" aria-label={`Add ${label}`} onClick={() => onChange(blank(form))}>
        <Plus size={12} /> Add
      </button>
    );
  switch (form.is) {
    case "color":
      return <ColorField {...field} />;
    case "param":
      return form.type === "color" ? <ColorField {...field} /> : <ParamInput {...field} form={form} />;
    case "expression":
      return <ExpressionInput {...field} form={form} />;
    case "texture":
      return <TextureInput {...field} form={form} />;
    case "vector":
      return <VectorInput {...field} form={form} />;
    case "range":
      return ["from", "to"].map((end, at) => (
        <Control
          {...field}
          key={end}
          form={optionFor(form.item, listOf(value)[at])}
          whole={form.item}
          label={`${label} ${end}`}
          unit={at ? unit : undefined}
          value={listOf(value)[at]}
          onChange={(next, isTyping) => next !== undefined && onChange(setAt(value, [at], next), isTyping)}
        />
      ));
    case "tagged": {
      const types = Object.keys(form.variants);
      const onPick = (index: number): void => onChange(retype(form, objectOf(value), types[index]));
      return (
        <Select
          label={`${label} type`}
          options={types}
          value={objectOf(value).type ?? form.defaultType}
          onPick={onPick}
        />
      );
    }
    default:
      return null;
  }
}
