// Image files, and real effects where a folder of them lies beside the project.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { DESIGNER, plist } from "./made-up.js";

export * from "./made-up.js";

const CORPUS = "../shared/corpus";

export function corpus(...folders) {
  if (!existsSync(CORPUS)) return [];
  return folders.flatMap((folder) =>
    readdirSync(`${CORPUS}/${folder}`).map((name) => [name, readFileSync(`${CORPUS}/${folder}/${name}`)]),
  );
}

/** Every pixel differs from its neighbours. */
export function pixels(width, height, seed = 0) {
  const data = Uint8ClampedArray.from(
    { length: width * height * 4 },
    (_, at) => (at * 37 + seed * 11 + 5) % 256,
  );
  return { width, height, data };
}

/** A little-endian RGBA TIFF of one strip. `tags` replace or add entries, as [type, count, value]. */
export function tiff({ width, height, data }, tags = {}) {
  const short = (value) => [3, 1, value];
  const long = (value) => [4, 1, value];
  // prettier-ignore
  const entries = Object.entries({
    256: long(width), 257: long(height), 258: short(8), 259: short(1), 262: short(2), 273: long(8),
    277: short(4), 278: long(height), 279: long(data.length), 338: short(2), ...tags,
  });
  const file = Buffer.alloc(8 + data.length + 6 + 12 * entries.length);
  file.write("II*\0", "latin1");
  file.writeUInt32LE(8 + data.length, 4);
  file.set(data, 8);
  let at = file.writeUInt16LE(entries.length, 8 + data.length);
  for (const [tag, [type, count, value]] of entries)
    at = file.writeUInt32LE(
      value,
      file.writeUInt32LE(count, file.writeUInt16LE(type, file.writeUInt16LE(+tag, at))),
    );
  return file;
}

export const fixture = (name) => readFileSync(`test/import/fixtures/${name}`);

export const embedding = (bytes, keys = {}) =>
  plist({
    ...DESIGNER,
    textureFileName: "dot.png",
    textureImageData: Buffer.from(bytes).toString("base64"),
    ...keys,
  });
