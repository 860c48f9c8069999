// The controls that fit on a row.
import { Plus } from "lucide-react";
import { Switch } from "radix-ui";
import { useId, useState, type ReactNode } from "react";
import { listOf, objectOf, setAt, type Json } from "../document/json.js";
import { layersOf } from "../document/layers.js";
import { current, useDocument } from "../document/store.js";
import { inWords, type Form, type FormOf } from "../schema/form.js";
import { paramNames } from "../schema/params.js";
import { readTyped, readTypedEnd } from "../schema/typed.js";
import { optionFor } from "../schema/values.js";
import { ColorInput } from "../widgets/color.js";
import { NumberInput, TextInput } from "../widgets/inputs.js";
import { siteAt } from "./edit.js";
import { ExpressionInput } from "./expression.js";
import type { Field } from "./field.js";
import { asType, layerChoices, namesLayer, newValue } from "./offers.js";
import { TextureInput } from "./texture.js";

/** `onText` takes what is typed, which may be another kind of value than the control's. */
type Typed<Is extends Form["is"] = Form["is"]> = Field<Is> & { onText(text: string): void };

function Numeric({
  form,
  value,
  label,
  unit,
  prefix,
  onChange,
  onText,
}: Typed<"number"> & { prefix?: string }): ReactNode {
  return (
    <NumberInput
      {...form}
      {...{ label, unit, prefix, onChange, onText }}
      value={value as number | string | undefined}
    />
  );
}

function ColorField({ value, path, label, onChange, onText }: Typed): ReactNode {
  // A param's default is never another param's name.
  const params = useDocument(({ now }) => (path[0] === "params" ? undefined : now.json.params));
  return (
    <ColorInput label={label} value={String(value)} params={params} onChange={onChange} onText={onText} />
  );
}

function ParamInput({ form, value, label, onText }: Typed<"param">): ReactNode {
  const params = useDocument(({ now }) => now.json.params);
  const list = useId();
  return (
    <>
      <TextInput label={label} list={list} value={String(value)} onCommit={onText} />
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
    axis !== "z" ||
    Boolean(point.z) ||
    (flat ? /rotation|axis/.test(String(path.at(-1))) : path.at(-1) !== "scroll");
  return Object.entries(form.keys)
    .filter(([axis]) => isNeeded(axis))
    .map(([axis, key]) => (
      <Numeric
        key={axis}
        form={optionFor(key.form, 0) as FormOf<"number">}
        value={point[axis] ?? key.fallback}
        path={[...path, axis]}
        prefix={axis}
        label={`${label} ${axis}`}
        onChange={(next, isTyping) => onChange(setAt(point, [axis], next), isTyping)}
        onText={(text) => onChange(setAt(point, [axis], readTyped(text, key.form, current().json.params)))}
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

/** Text that may have several lines. It is applied as it is typed, unless it is blank. */
function LinesInput({ value, label, onChange }: Field): ReactNode {
  const [blank, setBlank] = useState<string>();
  function onInput(text: string): void {
    setBlank(text.trim() ? undefined : text);
    if (text.trim()) onChange(text, true);
  }
  const text = blank ?? String(value ?? "");
  return (
    <textarea
      aria-label={label}
      rows={text.split("\n").length}
      spellCheck={false}
      value={text}
      onChange={(event) => onInput(event.target.value)}
      onBlur={() => setBlank(undefined)}
    />
  );
}

function LayerSelect({ value, path, label, onChange }: Field): ReactNode {
  const json = useDocument(({ now }) => now.json);
  const choices = layerChoices(json, path);
  const layers = layersOf(json);
  const chosen = typeof value === "number" ? (layers[value]?.name ?? value) : value;
  return (
    <Select label={label} options={choices} value={chosen} onPick={(index) => onChange(choices[index])} />
  );
}

/** `whole` is the key's form, of which the field's is one option. */
export function Control({ whole, ...given }: Field & Partial<Typed> & { whole: Form }): ReactNode {
  const { form, value, path, label, unit, onChange } = given;
  const field = {
    onText: (text: string) => onChange(readTyped(text, whole, current().json.params)),
    ...given,
  };
  if (namesLayer(path)) return <LayerSelect {...field} />;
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
      if (path.at(-1) === "text") return <LinesInput {...field} />;
      return (
        <TextInput
          label={label}
          value={String(value ?? "")}
          onCommit={(text) => onChange(text || undefined)}
        />
      );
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
      <button
        className="button add"
        aria-label={`Add ${label}`}
        onClick={() => onChange(newValue(form, siteAt(path)))}
      >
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
          onChange={(next, isTyping) => onChange(setAt(value, [at], next), isTyping)}
          onText={(text) => onChange(readTypedEnd(text, listOf(value), at, whole, current().json.params))}
        />
      ));
    case "tagged": {
      const types = Object.keys(form.variants);
      const onPick = (index: number): void =>
        onChange(asType(form, objectOf(value), types[index], siteAt(path)));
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
