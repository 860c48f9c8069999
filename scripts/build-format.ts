// Writes the types, the JSON Schema, the reference page and the editor's icons from the table in src/format/table/.
import { format } from "prettier";
import { behavior } from "../src/format/table/behaviors.js";
import { layeredEffect, singleLayerEffect } from "../src/format/table/effect.js";
import { writeIcons } from "./format/icons.js";
import { writeReference } from "./format/reference.js";
import { writeSchema } from "./format/schema.js";
import { writeTypes } from "./format/types.js";
import { writeOutput, writeSource } from "./output.js";

for (const name of ["public", "checked"]) {
  const source = writeTypes([layeredEffect, singleLayerEffect], name === "checked");
  writeSource(`src/format/generated/${name}.ts`, await format(source, { parser: "typescript" }));
}
writeOutput(
  "build/schema.json",
  `${JSON.stringify(writeSchema(layeredEffect, singleLayerEffect), null, 2)}\n`,
);
writeSource("src/editor/generated/icons.ts", writeIcons(behavior));
writeOutput("docs/format.md", writeReference(layeredEffect));
