import { useState, type ComponentProps, type PointerEvent, type ReactNode } from "react";
import { clamp, roundTo } from "../document/json.js";
import { drag } from "./drag.js";

interface TextInputProps extends Omit<ComponentProps<"input">, "value" | "onChange"> {
  value: string;
  label: string;
  onCommit(text: string): void;
}

/** Commits on Enter or on leaving; Escape gives up. */
export function TextInput({ value, label, onCommit, onKeyDown, onBlur, ...rest }: TextInputProps): ReactNode {
  const [draft, setDraft] = useState<string>();
  const commit = (): void => {
    setDraft(undefined);
    if (draft !== undefined && draft !== value) onCommit(draft);
  };
  return (
    <input
      aria-label={label}
      spellCheck={false}
      autoComplete="off"
      value={draft ?? value}
      data-draft={draft !== undefined || undefined}
      onChange={(event) => setDraft(event.target.value)}
      onFocus={(event) => event.target.select()}
      onBlur={(event) => {
        commit();
        onBlur?.(event);
      }}
      onKeyDown={(event) => {
        if (event.key === "Enter") commit();
        else if (event.key === "Escape") setDraft(undefined);
        onKeyDown?.(event);
      }}
      {...rest}
    />
  );
}

interface NumberInputProps {
  /** Text is what was mistyped. */
  value: number | string | undefined;
  label: string;
  min?: number;
  max?: number;
  whole?: boolean;
  isMinExcluded?: boolean;
  prefix?: string;
  unit?: string;
  /** `isStep` is for an arrow key, many of which make one edit. */
  onChange(value: number, isStep?: boolean): void;
  /** For text that is no number. */
  onText?(text: string): void;
}

/** Typed, stepped by the arrow keys, or dragged sideways. What is typed is not clamped: its error says more. */
export function NumberInput(props: NumberInputProps): ReactNode {
  const { value, label, min = -Infinity, max = Infinity, whole, prefix, unit, onChange, onText } = props;
  const start = Number(value) || 0;
  const decade = 10 ** Math.floor(Math.log10(Math.abs(start) || (unit?.startsWith("°") ? 10 : 1)));
  const step = whole ? 1 : max - min <= 360 ? (max - min > 10 ? 1 : 0.01) : decade / 10;
  const by = (steps: number): number =>
    clamp(roundTo(start + steps * step, step), props.isMinExcluded ? min + step : min, max);

  function onPointerDown(event: PointerEvent<HTMLInputElement>): void {
    const input = event.currentTarget;
    if (document.activeElement === input || event.button !== 0) return;
    event.preventDefault();
    drag(
      event,
      (dx, _, { shiftKey }) => onChange(by(Math.round(dx / 3) * (shiftKey ? 10 : 1))),
      (hasMoved) => hasMoved || input.focus(),
    );
  }

  const filled = max - min <= 360 ? clamp((start - min) / (max - min), 0, 1) : 0;
  return (
    <span className="number">
      {filled > 0 && <i style={{ width: `${100 * filled}%` }} />}
      {prefix && <small className={`axis-${prefix}`}>{prefix}</small>}
      <TextInput
        label={label}
        value={value === undefined ? "" : String(value)}
        placeholder="–"
        onPointerDown={onPointerDown}
        onCommit={(text) =>
          text.trim() && isFinite(Number(text)) ? onChange(Number(text)) : onText?.(text.trim())
        }
        onKeyDown={(event) => {
          const sign = { ArrowUp: 1, ArrowDown: -1 }[event.key];
          if (!sign || event.currentTarget.dataset.draft) return;
          event.preventDefault();
          onChange(by(sign * (event.shiftKey ? 10 : 1)), true);
        }}
      />
      {unit && <small>{unit}</small>}
    </span>
  );
}
