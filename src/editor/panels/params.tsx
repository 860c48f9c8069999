import { Plus } from "lucide-react";
import { Slider } from "radix-ui";
import { useState, type ReactNode } from "react";
import { isObject, objectOf, pathText, type Json, type JsonObject } from "../document/json.js";
import { editAt, useDocument } from "../document/store.js";
import { paramType } from "../schema/params.js";
import { useSession } from "../session.js";
import { IconButton } from "../widgets/buttons.js";
import { ColorInput } from "../widgets/color.js";
import { NumberInput } from "../widgets/inputs.js";

function NumberParam({ name, param }: { name: string; param: Json }): ReactNode {
  const path = isObject(param) ? ["params", name, "value"] : ["params", name];
  const value = Number(isObject(param) ? param.value : param) || 0;
  // An open end is set by the value when it is first seen, or it would run from the thumb.
  const [reach] = useState(2 * Math.abs(value) || 1);
  const { min: low, max: high } = objectOf(param);
  const min = typeof low === "number" ? low : Math.min(value, value < 0 ? -reach : 0);
  const max = typeof high === "number" ? high : Math.max(value, reach);
  const step = 10 ** Math.floor(Math.log10((max - min) / 100 || 1));
  const onChange = (next: number, isStep = true): void =>
    editAt(path, next, isStep ? pathText(path) : undefined);
  return (
    <>
      <NumberInput
        label={`${name} value`}
        value={value}
        onChange={(next, isStep = false) => onChange(next, isStep)}
        min={typeof low === "number" ? low : undefined}
        max={typeof high === "number" ? high : undefined}
      />
      <Slider.Root
        className="slider"
        min={min}
        max={max}
        step={step}
        value={[value]}
        onValueChange={([next]) => onChange(next)}
      >
        <Slider.Track className="track">
          <Slider.Range className="range" />
        </Slider.Track>
        <Slider.Thumb className="thumb" aria-label={name} />
      </Slider.Root>
    </>
  );
}

function VectorParam({ name, param }: { name: string; param: JsonObject }): ReactNode {
  const flat = useDocument(({ now }) => now.json.dimensions === 2);
  return (
    <div className="components">
      {(flat && !param.z ? ["x", "y"] : ["x", "y", "z"]).map((axis) => {
        const path = ["params", name, axis];
        return (
          <NumberInput
            key={axis}
            label={`${name} ${axis}`}
            prefix={axis}
            value={Number(param[axis]) || 0}
            onChange={(next, isStep) => editAt(path, next, isStep ? pathText(path) : undefined)}
          />
        );
      })}
    </div>
  );
}

function ParamControl({ name, param }: { name: string; param: Json }): ReactNode {
  if (typeof param === "string")
    return <ColorInput label={name} value={param} onChange={(color) => editAt(["params", name], color)} />;
  if (paramType(param) === "vector") return <VectorParam name={name} param={objectOf(param)} />;
  return <NumberParam name={name} param={param} />;
}

export function Params(): ReactNode {
  const { json, origin } = useDocument(({ now }) => now);
  const params = Object.entries(objectOf(json.params));
  function define(): void {
    useSession.setState({ tab: "effect" });
    setTimeout(() => document.querySelector<HTMLElement>('[data-path="params"] input')?.focus());
  }
  return (
    <section className="params" aria-label="Params">
      <header className="bar">
        <h2>Params</h2>
        <IconButton icon={Plus} label="Add a param" onClick={define} />
      </header>
      <div className="scroll" key={origin.id}>
        {params.map(([name, param]) => (
          <div key={name} className="param">
            <span className="label">{name}</span>
            <ParamControl name={name} param={param!} />
          </div>
        ))}
        {params.length === 0 && (
          <p className="empty">A param is a value that expressions read and your game changes live.</p>
        )}
      </div>
    </section>
  );
}
