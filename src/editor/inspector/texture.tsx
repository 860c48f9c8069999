import { ImagePlus } from "lucide-react";
import { useEffect, useState, type DragEvent, type ReactNode } from "react";
import { getAt } from "../document/json.js";
import { useDocument } from "../document/store.js";
import { setPicture } from "../files/pictures.js";
import { chooseFiles } from "../files/transfer.js";
import { isBlocked } from "../preview/playable.js";
import { shoot } from "../preview/studio.js";
import { isUrl } from "../preview/textures.js";
import { BUILT_IN } from "../schema/form.js";
import { attempt, useSession } from "../session.js";
import { TextInput } from "../widgets/inputs.js";
import { Popup } from "../widgets/popups.js";
import type { Field } from "./field.js";

let strip: Promise<string> | undefined;

/** The engine draws the built-in textures side by side, once. */
async function drawStrip(): Promise<string> {
  const takes = BUILT_IN.map((texture) => ({
    take: {
      effect: { emit: { bursts: [{ count: 1 }] }, sprite: { texture } },
      seed: 1,
      way: [{ x: 0, y: 0, z: 0 }],
    },
    frame: 1,
  }));
  const sheet = { width: 64, height: 64, columns: takes.length, background: "transparent", bloom: false };
  return URL.createObjectURL(await shoot({ ...sheet, takes, camera: { type: "2d", height: 1.1 } }));
}

function Thumbnail({ name }: { name: string }): ReactNode {
  const [url, setUrl] = useState<string>();
  useEffect(
    () => void attempt("The textures cannot be shown", () => (strip ??= drawStrip()).then(setUrl)),
    [],
  );
  const backgroundPosition = `${(100 * BUILT_IN.indexOf(name)) / (BUILT_IN.length - 1)}%`;
  return <i className="thumbnail" style={{ backgroundImage: url && `url(${url})`, backgroundPosition }} />;
}

export function TextureInput({ value, path, label, onChange }: Field<"texture">): ReactNode {
  const name = String(value ?? "");
  const json = useDocument(({ now }) => now.json);
  const isFetched = useSession(({ allowed }) => isUrl(name) && !isBlocked(name, allowed));
  const [columns, rows] = ["columns", "rows"].map(
    (key) => Number(getAt(json, [...path.slice(0, -1), key])) || 1,
  );
  const isEmbedded = name.startsWith("data:");
  const take = ([file]: File[]): unknown =>
    file && attempt("The picture cannot be used", () => setPicture(path, file));

  function onDrop(event: DragEvent): void {
    if (!event.dataTransfer.files[0]?.type.startsWith("image/")) return;
    event.preventDefault();
    take([...event.dataTransfer.files]);
  }

  const trigger = (
    <button className="button texture" aria-label={label}>
      {BUILT_IN.includes(name) && <Thumbnail name={name} />}
      <span>{isEmbedded ? `Embedded, ${Math.ceil(name.length / 1000)} kB` : name}</span>
    </button>
  );
  return (
    <div className="stack" onDrop={onDrop}>
      <Popup label="Textures" trigger={trigger}>
        <div className="textures">
          {BUILT_IN.map((each) => (
            <button key={each} aria-pressed={each === name} onClick={() => onChange(each)}>
              <Thumbnail name={each} />
              {each}
            </button>
          ))}
        </div>
        <button className="button" onClick={async () => take(await chooseFiles("image/*"))}>
          <ImagePlus size={14} /> Choose or drop an image
        </button>
        <TextInput
          label="Texture name or URL"
          placeholder="An emoji, a name or a URL"
          value={isEmbedded ? "" : name}
          onCommit={(text) => onChange(text || undefined)}
        />
      </Popup>
      {isFetched && (
        <div className="cells checkered">
          <img src={name} alt="The sprite sheet" crossOrigin="anonymous" />
          <i style={{ backgroundSize: `${100 / columns}% ${100 / rows}%` }} />
        </div>
      )}
    </div>
  );
}
