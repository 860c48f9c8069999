// Renders the README's picture from examples/picture: npx tsx scripts/render-picture.ts
import { writeFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { createServer } from "vite";
import { launchBrowser } from "./browser.js";

const EXAMPLES = fileURLToPath(new URL("../examples", import.meta.url));
const PICTURE = fileURLToPath(new URL("../docs/images/sparkdrift.jpg", import.meta.url));
const JPEG_QUALITY = 0.88;

const browser = await launchBrowser();
const server = await createServer({ root: EXAMPLES, logLevel: "warn" });
try {
  await server.listen();
  const page = await browser.newPage();
  const failed = new Promise<never>((_, reject) => page.on("pageerror", reject));
  const developed = page.goto(`${server.resolvedUrls?.local[0]}picture/`, { waitUntil: "commit" }).then(() =>
    page
      .locator(".developed")
      .evaluate(
        (canvas: HTMLCanvasElement, quality) => canvas.toDataURL("image/jpeg", quality),
        JPEG_QUALITY,
        {
          timeout: 300_000,
        },
      ),
  );
  const bytes = Buffer.from((await Promise.race([developed, failed])).split(",")[1], "base64");
  await writeFile(PICTURE, bytes);
  console.log(`Wrote ${PICTURE} (${Math.round(bytes.length / 1000)} kB).`);
} finally {
  await browser.close();
  await server.close();
}
