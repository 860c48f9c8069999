// Writes CSS's colour names. It runs before the scripts that load the format's table, which imports them.
import { writeColorNames } from "./format/color-names.js";
import { writeSource } from "./output.js";

writeSource("src/format/generated/color-names.ts", writeColorNames());
