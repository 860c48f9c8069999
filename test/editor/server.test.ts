import {
  chmodSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { Drafts } from "../../src/cli/edit-drafts.js";
import { EditedFile } from "../../src/cli/edit-file.js";
import { serveEditor } from "../../src/cli/edit-server.js";

let folder, file, server, address;

beforeEach(async () => {
  folder = mkdtempSync(join(tmpdir(), "sparkdrift-"));
  for (const name of ["pages", "work"]) mkdirSync(join(folder, name));
  writeFileSync(join(folder, "pages/index.html"), '<html data-file="">');
  file = join(folder, "work/fire.json");
  writeFileSync(file, "{}");
  await serve(file);
});

afterEach(async () => {
  await server.close();
  server = undefined;
  rmSync(folder, { recursive: true });
});

async function serve(path) {
  await server?.close();
  const drafts = new Drafts(join(folder, "drafts"), path);
  server = await serveEditor(join(folder, "pages"), path && (await EditedFile.at(path)), drafts);
  address = new URL(server.address);
}

/** Unlike fetch, this sends the path and the headers as they are given. */
function ask(path, { method = "GET", headers = {}, body, root = address.pathname } = {}) {
  return new Promise((resolve, reject) => {
    const options = {
      host: address.hostname,
      port: address.port,
      path: root + path,
      method,
      headers,
      agent: false,
    };
    const answer = async (response) =>
      resolve({
        status: response.statusCode,
        version: response.headers.etag,
        text: (await response.toArray()).join(""),
      });
    request(options, answer).on("error", reject).end(body);
  });
}

const put = async (body, headers = {}, path = "file") =>
  ask(path, { method: "PUT", body, headers: { "If-Match": (await ask("file")).version ?? "", ...headers } });
const onDisk = () => readFileSync(file, "utf8");

test("it listens on loopback, and answers only under its secret path", async () => {
  expect(address.hostname).toBe("127.0.0.1");
  expect((await ask("file")).text).toBe("{}");
  expect((await ask("file", { root: "/" })).status).toBe(404);
});

test.each([
  { Host: "other.example" },
  { Origin: "http://other.example" },
  { Origin: "null" },
  { Origin: "http://127.0.0.1:1" },
  { "Sec-Fetch-Site": "cross-site" },
  { "Sec-Fetch-Site": "same-site" },
])("it refuses %o", async (headers) => {
  expect((await ask("file", { headers })).status).toBe(403);
  expect((await put('{"size":2}', headers)).status).toBe(403);
  expect(onDisk()).toBe("{}");
});

test("a save replaces the file in one move, keeps its mode, and leaves nothing beside it", async () => {
  chmodSync(file, 0o640);
  const { ino, mode } = statSync(file);
  expect((await put('{"size":2}', { Origin: address.origin })).status).toBe(200);
  expect([onDisk(), statSync(file).mode, readdirSync(join(folder, "work"))]).toEqual([
    '{"size":2}',
    mode,
    ["fire.json"],
  ]);
  expect(statSync(file).ino).not.toBe(ino);
});

test("a save is refused once the file has changed, so of two at once only one is taken", async () => {
  const headers = { "If-Match": (await ask("file")).version };
  const answers = await Promise.all([put('{"size":2}', headers), put('{"size":3}', headers)]);
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 412]);
  writeFileSync(file, "theirs");
  expect((await put("{}", { "If-Match": answers.find(({ version }) => version).version })).status).toBe(412);
  expect([onDisk(), readdirSync(join(folder, "work"))]).toEqual(["theirs", ["fire.json"]]);
});

test("it writes JSON alone, to the given file alone", async () => {
  expect((await put("{")).status).toBe(400);
  for (const path of ["other.json", "../other.json", "file/../other.json", "index.html"])
    expect((await put("{}", {}, path)).status).toBe(405);
  await serve(undefined);
  expect((await put('{"size":2}')).status).toBe(405);
  expect(readdirSync(folder, { recursive: true })).toHaveLength(4);
  expect(onDisk()).toBe("{}");
});

test("it reads pictures in the file's folder, and nothing else", async () => {
  for (const name of ["work/spark.png", "work/notes.json", "outside.png"])
    writeFileSync(join(folder, name), name);
  symlinkSync(join(folder, "outside.png"), join(folder, "work/link.png"));
  expect((await ask("spark.png")).text).toBe("work/spark.png");
  for (const path of ["notes.json", "../outside.png", "..%2Foutside.png", "link.png", "%"])
    expect((await ask(path)).status, path).toBe(404);
});

test("a link is followed and kept, a new file is made, and a name stays text", async () => {
  symlinkSync(file, join(folder, "link.json"));
  await serve(join(folder, "link.json"));
  await put("[1]");
  expect([onDisk(), lstatSync(join(folder, "link.json")).isSymbolicLink()]).toEqual(["[1]", true]);
  await serve((file = join(folder, '"><b>$&.json')));
  expect((await ask("")).text).toContain('<html data-file="%22%3E%3Cb%3E%24%26.json" ');
  await put("[2]");
  expect(onDisk()).toBe("[2]");
  await expect(EditedFile.at(folder)).rejects.toThrow("found a folder");
  await expect(EditedFile.at(join(folder, "none/a.json"))).rejects.toThrow("no folder");
});

test("drafts outlive the server, belong to one file, and stay in their own private folder", async () => {
  const list = async () => JSON.parse((await ask("drafts")).text);
  for (const key of ["a", "..%2F..%2Fwork%2Ffire.json", ".."]) await put("[1]", {}, `drafts/${key}`);
  expect([onDisk(), readdirSync(folder).sort()]).toEqual(["{}", ["drafts", "pages", "work"]]);
  if (process.platform !== "win32") expect(statSync(join(folder, "drafts")).mode & 0o077).toBe(0);
  await serve(join(folder, "work/other.json"));
  expect(await list()).toEqual([]);
  await serve(file);
  await ask("drafts/a", { method: "DELETE" });
  expect(await list()).toEqual([[1], [1]]);
});
