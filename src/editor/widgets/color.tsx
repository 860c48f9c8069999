import type { ReactNode } from "react";
import { HexAlphaColorPicker } from "react-colorful";
import type { Json } from "../document/json.js";
import { resolved } from "../schema/params.js";
import { hexOf } from "./hex.js";
import { TextInput } from "./inputs.js";
import { Popup } from "./popups.js";

interface ColorProps {
  value: string;
  onChange(color: string): void;
}

export function ColorPicker({ value, onChange }: ColorProps): ReactNode {
  return <HexAlphaColorPicker color={value} onChange={onChange} />;
}

interface ColorInputProps extends ColorProps {
  label: string;
  /** The effect's params, where the name of one may stand for the colour. */
  params?: Json;
  /** For what is typed, where that may be more than one colour. */
  onText?(text: string): void;
}

export function ColorInput({
  value,
  label,
  params,
  onChange,
  onText = onChange,
}: ColorInputProps): ReactNode {
  const hex = hexOf(String(resolved(value, params)));
  function onCommit(typed: string): void {
    const text = typed.trim();
    onText(/^[\da-f]+$/i.test(text) && resolved(text, params) === text ? `#${text}` : text);
  }
  const swatch = (
    <button className="swatch checkered" aria-label={`Pick ${label}`}>
      <i style={{ backgroundColor: hex }} />
    </button>
  );
  return (
    <span className="color">
      <Popup label={label} trigger={swatch}>
        <ColorPicker value={hex} onChange={onChange} />
      </Popup>
      <TextInput label={label} value={value} onCommit={onCommit} />
    </span>
  );
}
