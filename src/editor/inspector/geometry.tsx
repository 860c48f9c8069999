// One row for the keys that hold a model or a picture, which come from a file and are never typed.
import { Box, ImagePlus } from "lucide-react";
import type { DragEvent, ReactNode } from "react";
import { Vector3 } from "three";
import { getAt, objectOf, type JsonObject } from "../document/json.js";
import { tidy } from "../document/starters.js";
import { current } from "../document/store.js";
import { chooseFiles } from "../files/transfer.js";
import { meshIn, pixelsIn } from "../geometry/files.js";
import { boundsOf, extentOf, resized, triangleCount } from "../geometry/triangles.js";
import type { Key } from "../schema/form.js";
import { attempt } from "../session.js";
import { viewUnit } from "../viewport/view.js";
import { NumberInput } from "../widgets/inputs.js";
import { editLayerAt } from "./edit.js";
import type { Field } from "./field.js";

type Props = Omit<Field, "form">;

interface FileRowProps extends Props {
  title: string;
  help: string;
  /** The shape's new value, from the files and its present one. */
  read(files: File[], shape: JsonObject): Promise<JsonObject>;
  children: ReactNode;
}

function FileRow({ path, label, title, help, read, children }: FileRowProps): ReactNode {
  const take = (files: File[]): unknown =>
    files.length &&
    attempt(`${files[0].name} cannot be used`, async () =>
      editLayerAt(path, await read(files, objectOf(getAt(current().json, path)))),
    );
  function onDrop(event: DragEvent): void {
    event.preventDefault();
    take([...event.dataTransfer.files]);
  }
  return (
    <div className="row" data-label={title} data-help={help} onDrop={onDrop}>
      <span className="label">{title}</span>
      <button
        className="button"
        aria-label={`${label} ${title.toLowerCase()}`}
        onClick={async () => take(await chooseFiles())}
      >
        {children}
      </button>
    </div>
  );
}

function ModelRow(props: Props): ReactNode {
  const { path, label, onChange } = props;
  const mesh = objectOf(props.value);
  const count = triangleCount(mesh);
  // A particle's model is measured in sizes from its centre.
  const isParticle = path.at(-2) === "render";
  async function read(files: File[], shape: JsonObject): Promise<JsonObject> {
    const model = await meshIn(files);
    if (!isParticle) return { ...shape, ...model };
    return { ...model, positions: resized(model, 1, boundsOf(model).getCenter(new Vector3())) };
  }
  return (
    <>
      <FileRow
        {...props}
        title="Model"
        help="Choose or drop a `.glb`, or a `.gltf` with its `.bin`."
        read={read}
      >
        <Box size={14} /> {count.toLocaleString("en")} {count === 1 ? "triangle" : "triangles"}
      </FileRow>
      {!isParticle && (
        <div
          className="row"
          data-label="Extent (u)"
          data-help="Its longest side. A change scales its positions."
        >
          <span className="label">Extent</span>
          <NumberInput
            label={`${label} extent`}
            unit="u"
            min={0}
            isMinExcluded
            value={Number(extentOf(mesh).toPrecision(4))}
            onChange={(extent, isStep) =>
              extent > 0 && onChange({ ...mesh, positions: resized(mesh, extent) }, isStep)
            }
          />
        </div>
      )}
    </>
  );
}

function PictureRow(props: Props): ReactNode {
  const { width, height } = objectOf(props.value);
  const read = async ([file]: File[], shape: JsonObject): Promise<JsonObject> => ({
    ...shape,
    size: shape.size ?? tidy(4 * viewUnit()),
    ...(await pixelsIn(file)),
  });
  return (
    <FileRow
      {...props}
      title="Picture"
      help="Choose or drop a picture. Particles are born where it is opaque."
      read={read}
    >
      <ImagePlus size={14} /> {String(width)} × {String(height)}
    </FileRow>
  );
}

const ROWS = [
  { names: ["positions", "indices", "normals", "uvs"], Row: ModelRow },
  { names: ["data", "width", "height"], Row: PictureRow },
];

/** The row that stands for some of a group's keys, if it has a model or a picture. */
export const geometryRow = (keys: Record<string, Key>): (typeof ROWS)[number] | undefined =>
  ROWS.find(({ names }) => Object.hasOwn(keys, names[0]));
