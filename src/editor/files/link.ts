// An effect in a link's fragment, which a browser sends to no server: deflated, in URL-safe base64.
import { dataUrlOf } from "./transfer.js";

const PREFIX = "#effect=";
/** Bytes of text. A short link could otherwise inflate without end. */
const LARGEST = 16 * 2 ** 20;

export const isLink = (text: string): boolean => text.includes(PREFIX);

export async function linkTo(text: string): Promise<string> {
  if (new Blob([text]).size > LARGEST)
    throw new Error(`A link holds ${LARGEST / 2 ** 20} MB at most. Save the effect, and send the file.`);
  const packed = await new Response(
    new Blob([text]).stream().pipeThrough(new CompressionStream("deflate-raw")),
  ).blob();
  const base64 = (await dataUrlOf(packed)).split(",")[1];
  return (
    location.origin +
    location.pathname +
    PREFIX +
    base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")
  );
}

export async function textOf(link: string): Promise<string> {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      if ((size += chunk.length) > LARGEST) stream.error();
      else stream.enqueue(chunk);
    },
  });
  try {
    const base64 = link.split(PREFIX)[1].trim().replaceAll("-", "+").replaceAll("_", "/");
    const packed = new Blob([Uint8Array.from(atob(base64), (character) => character.charCodeAt(0))]);
    return await new Response(
      packed.stream().pipeThrough(new DecompressionStream("deflate-raw")).pipeThrough(limit),
    ).text();
  } catch {
    throw new Error(
      size > LARGEST ? `It holds more than ${LARGEST / 2 ** 20} MB.` : "It is damaged, or was cut short.",
    );
  }
}
