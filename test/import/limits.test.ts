import { encode } from "fast-png";
import { once } from "node:events";
import { createServer } from "node:http";
import { deflateSync, gzipSync } from "node:zlib";
import { IMPORT_LIMITS, ImportError, importEffect } from "sparkdrift/import";
import { expect, onTestFinished, test } from "vitest";
import { DESIGNER, embedding, pixels, pixi, plist, tiff } from "./files.js";

const zeros = () => Buffer.alloc(IMPORT_LIMITS.inflatedBytes + 1);
const DOT = pixels(1, 1);

function pngWith(packed) {
  const png = Buffer.from(encode(DOT));
  const head = Buffer.from("\0\0\0\0IDAT");
  head.writeUInt32BE(packed.length);
  return Buffer.concat([png.subarray(0, 33), head, packed, Buffer.alloc(4), png.subarray(-12)]);
}

/** Each code stands for one more zero than the last. */
function endlessLzw() {
  let bits = "";
  for (let round = 0; round < 12; round++) {
    bits += (256).toString(2).padStart(round ? 12 : 9, "0") + "0".repeat(9);
    for (let code = 258; code < 4090; code++)
      bits += code.toString(2).padStart((code + 1).toString(2).length, "0");
  }
  return Buffer.from(bits.match(/.{8}/g).map((byte) => parseInt(byte, 2)));
}

const animation = (count) => ({ textures: [{ texture: "a", count }] });

// prettier-ignore
test.each(Object.entries({
  "a large file": [() => Buffer.alloc(IMPORT_LIMITS.fileBytes + 1, " "), /size is over the limit of 32 MiB/],
  "deep JSON": [() => "[".repeat(1e6), /nesting is over the limit of 64/],
  "deep XML": [() => `<plist>${"<dict>".repeat(2000)}${"</dict>".repeat(2000)}</plist>`, /nesting is over the limit of 64/],
  "endless XML": [() => `<plist>${"<dict>".repeat(1e6)}`, /XML tags is over the limit of 4096/],
  "a long list": [() => pixi({ textureRandom: { textures: Array(5000).fill("a") } }), /entries .* limit of 4096/],
  "a huge number": [() => plist({ ...DESIGNER, speed: 1e30 }), /^speed: .* over the limit/],
  "a frame repeated without end": [() => pixi({ animatedSingle: { anim: animation(1e9) } }), /frames is over the limit/],
  "too many animations": [() => pixi({ animatedRandom: { anims: Array(33).fill(animation(1)) } }), /animations is over/],
  "gzip that inflates": [() => embedding(gzipSync(zeros(), { level: 1 })), /unpacked size is over the limit of 65 MiB/],
  "a PNG that inflates": [() => embedding(pngWith(deflateSync(zeros(), { level: 1 }))), /unpacked size is over/],
  "a deflated TIFF that inflates": [() => embedding(tiff({ ...DOT, data: deflateSync(zeros(), { level: 1 }) }, { 259: [3, 1, 8] })), /unpacked size is over/],
  "an LZW TIFF that inflates": [() => embedding(tiff({ ...DOT, data: endlessLzw() }, { 259: [3, 1, 5] })), /unpacked size is over/],
  "a TIFF that claims to be huge": [() => embedding(tiff({ ...DOT, width: 60000, height: 60000 })), /60000×60000.*limit of 4096/],
  "a wide PNG": [() => embedding(encode(pixels(4097, 1))), /4097×1.*limit of 4096/],
}))("%s is refused under its limit", async (_name, [make, message]) => {
  const error = await importEffect(make()).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(ImportError);
  expect(error.message).toMatch(message);
});

test("a TIFF whose directories lead round in a circle is read all the same", async () => {
  const { textures } = await importEffect(embedding(tiff(DOT, { 34665: [4, 1, 12], 40000: [12, 4e9, 0] })));
  expect(Object.values(textures)).toEqual([DOT]);
});

test("a binary plist's nested lists are not followed, though they hold themselves", async () => {
  const objects = ["\xd2\x01\x02\x03\x04", "\x5cmaxParticles", "\x55loops", "\x10\x05", "\xa2\x04\x04"];
  const offsets = objects.map((_, index) => 8 + objects.slice(0, index).join("").length);
  const body = Buffer.from(`bplist00${objects.join("")}`, "latin1");
  const trailer = Object.assign(Buffer.alloc(32), { 6: 1, 7: 1, 15: objects.length, 31: body.length });
  const { effect } = await importEffect(Buffer.concat([body, Buffer.from(offsets), trailer]));
  expect(effect.capacity).toBe(5);
});

test("XML entities are neither fetched nor expanded", async () => {
  let requests = 0;
  const server = createServer((_, response) => response.end(String(++requests))).listen(0, "127.0.0.1");
  onTestFinished(() => server.close());
  await once(server, "listening");
  const url = `http://127.0.0.1:${server.address().port}/`;
  const withDoctype = (doctype, speed) => plist({ ...DESIGNER, speed }).replace(/<!DOCTYPE.*/, doctype);
  expect((await importEffect(withDoctype(`<!DOCTYPE plist SYSTEM "${url}">`, 7))).format).toBe("plist");
  for (const entity of [`SYSTEM "${url}"`, '"7"'])
    await expect(
      importEffect(withDoctype(`<!DOCTYPE plist [<!ENTITY e ${entity}>]>`, "&e;")),
    ).rejects.toThrow(/entity/);
  expect(requests).toBe(0);
});
