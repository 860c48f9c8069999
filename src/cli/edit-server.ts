// Serves the built editor, the file that it edits and its drafts to one browser on this machine.
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { readFile, realpath } from "node:fs/promises";
import { createServer, type IncomingMessage, type OutgoingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, dirname, extname, join, sep } from "node:path";
import { decodeText, parseJson } from "../import/text.js";
import type { Drafts } from "./edit-drafts.js";
import type { EditedFile } from "./edit-file.js";

export interface EditorServer {
  address: string;
  close(): Promise<void>;
}

type Reply = [status: number, body: string | Buffer, headers?: OutgoingHttpHeaders];

const LARGEST_FILE = 64 * 2 ** 20;

const PICTURES: Record<string, string> = {
  ".png": "image/png",
  ".jpg": "image/jpeg",
  ".jpeg": "image/jpeg",
  ".gif": "image/gif",
  ".webp": "image/webp",
  ".avif": "image/avif",
  ".tif": "image/tiff",
  ".tiff": "image/tiff",
};
const PAGES: Record<string, string> = {
  ...PICTURES,
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".woff2": "font/woff2",
};

const HEADERS = {
  "Content-Type": "text/plain; charset=utf-8",
  "Cache-Control": "no-store",
  "X-Content-Type-Options": "nosniff",
  // The address is a secret, and a texture that the user allows may be on another site.
  "Referrer-Policy": "same-origin",
  "Cross-Origin-Resource-Policy": "same-origin",
  // regl generates code, and the text editor its styles.
  "Content-Security-Policy":
    "default-src 'self' data:; script-src 'self' 'unsafe-eval'; style-src 'self' 'unsafe-inline'; " +
    "img-src * data: blob:; object-src 'none'; base-uri 'none'; frame-ancestors 'none'",
};

/** For the editor's own files, so that a reload need not compile them again. Each run has its own address. */
const CACHED = { "Cache-Control": "private, max-age=86400, immutable" };

/** A file of a listed type that is inside the folder, once links are followed. */
async function fileIn(
  folder: string,
  name: string,
  types: Record<string, string>,
  headers?: OutgoingHttpHeaders,
): Promise<Reply | undefined> {
  try {
    const path = await realpath(join(folder, decodeURIComponent(name)));
    const type = types[extname(path).toLowerCase()];
    if (!type || !path.startsWith(join(await realpath(folder), sep))) return undefined;
    return [200, await readFile(path), { "Content-Type": type, ...headers }];
  } catch {
    return undefined;
  }
}

/** Gives a request's body to `use`, if it is JSON of a bearable size. */
async function withBody(request: IncomingMessage, use: (bytes: Buffer) => Promise<Reply>): Promise<Reply> {
  if (!(Number(request.headers["content-length"]) <= LARGEST_FILE))
    return [413, `Expected at most ${LARGEST_FILE / 2 ** 20} MB, with a Content-Length.`];
  const bytes = Buffer.concat(await request.toArray());
  try {
    try {
      JSON.parse(decodeText(bytes));
    } catch {
      parseJson(decodeText(bytes));
    }
  } catch (error) {
    return [400, (error as Error).message];
  }
  return use(bytes);
}

function save(file: EditedFile, request: IncomingMessage): Promise<Reply> {
  return withBody(request, async (bytes) => {
    const version = await file.save(bytes, request.headers["if-match"]);
    return version ? [200, "Saved.", { ETag: version }] : [412, "The file has changed on disk."];
  });
}

/** `pages` is the folder of the built editor. Port 0 is any that is free. */
export async function serveEditor(
  pages: string,
  file: EditedFile | undefined,
  drafts: Drafts,
  port = 0,
): Promise<EditorServer> {
  // Other users of this machine can reach its loopback too, but cannot guess this.
  const root = `/${randomBytes(16).toString("hex")}/`;
  const name = encodeURIComponent(file ? basename(file.path) : "");
  const page = (await readFile(join(pages, "index.html"), "utf8")).replace(
    'data-file=""',
    `data-file="${name}" data-scope="${drafts.scope}"`,
  );
  let hosts: string[] = [];

  async function answer(request: IncomingMessage): Promise<Reply> {
    const { method, url = "", headers } = request;
    const { host = "", origin, "sec-fetch-site": site = "none" } = headers;
    if (!hosts.includes(host)) return [403, "This server answers to its own address alone."];
    if ((origin !== undefined && origin !== `http://${host}`) || !["none", "same-origin"].includes(site))
      return [403, "This server answers its own page alone."];
    if (!url.startsWith(root)) return [404, "Open the whole address that `sparkdrift edit` printed."];
    const path = url.slice(root.length).split("?")[0];
    if (file && path === "file" && method === "PUT") return save(file, request);
    const key = /^drafts\/([^/]+)$/.exec(path)?.[1];
    const done = (): Reply => [200, "Done."];
    if (key && method === "PUT") return withBody(request, (bytes) => drafts.put(key, bytes).then(done));
    if (key && method === "DELETE") return drafts.remove(key).then(done);
    if (method !== "GET" && method !== "HEAD")
      return [405, "Only the edited file and its drafts can be written.", { Allow: "GET, HEAD" }];
    if (path === "") return [200, page, { "Content-Type": PAGES[".html"] }];
    if (path === "drafts") return [200, JSON.stringify(await drafts.list())];
    if (file && path === "file") {
      const { bytes, version } = await file.read();
      return [200, bytes, { "Content-Type": "application/octet-stream", ETag: version }];
    }
    const found =
      (await fileIn(pages, path, PAGES, CACHED)) ??
      (file && (await fileIn(dirname(file.path), path, PICTURES)));
    return found ?? [404, "Not found."];
  }

  const server = createServer(async (request, response) => {
    const [status, body, headers] = await answer(request).catch((error: Error): Reply => [
      500,
      error.message,
    ]);
    response.writeHead(status, { ...HEADERS, ...headers }).end(body);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const { address, port: bound } = server.address() as AddressInfo;
  hosts = [address, "localhost"].map((host) => new URL(`http://${host}:${bound}`).host);
  return {
    address: `http://${address}:${bound}${root}`,
    async close() {
      server.close();
      server.closeAllConnections();
      await once(server, "close");
    },
  };
}
