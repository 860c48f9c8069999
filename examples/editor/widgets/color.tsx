import type { ReactNode } from "react";
import { HexAlphaColorPicker } from "react-colorful";
import { TextInput } from "./inputs.js";
import { Popup } from "./popups.js";

interface ColorProps {
  value: string;
  onChange(color: string): void;
}

export function ColorPicker({ value, onChange }: ColorProps): ReactNode {
  return <HexAlphaColorPicker color={value} onChange={onChange} />;
}

export function ColorInput({ value, label, onChange }: ColorProps & { label: string }): ReactNode {
  const swatch = (
    <button className="swatch checkered" aria-label={`Pick ${label}`}>
      <i style={{ backgroundColor: value }} />
    </button>
  );
  return (
    <span className="color">
      <Popup label={label} trigger={swatch}>
        <ColorPicker value={value} onChange={onChange} />
      </Popup>
      <TextInput
        label={label}
        value={value}
        onCommit={(text) => onChange(text.trim().replace(/^(?=[\da-f]+$)/i, "#"))}
      />
    </span>
  );
}
