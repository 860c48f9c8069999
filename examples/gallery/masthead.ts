// What the pages of the site begin with. It is written into their HTML, so it is there before any script runs.
import { readFileSync } from "node:fs";
import type { Plugin } from "vite";

const MARK = `data:image/svg+xml;base64,${readFileSync(new URL("../../src/editor/mark.svg", import.meta.url), "base64")}`;
const ICON = `<link rel="icon" href="${MARK}" />`;

const head = (root: string): string => `<meta name="viewport" content="width=device-width, initial-scale=1" />
    <meta name="theme-color" content="#06070d" />
    ${ICON}
    <link rel="stylesheet" href="${root}gallery/site.css" />`;

const bar = (root: string): string => `<header class="bar">
      <a class="brand" href="${root}"><img src="${MARK}" alt="" />Sparkdrift</a>
      <nav aria-label="Site">
        <a href="${root}#effects">Effects</a>
        <a href="${root}editor/">Editor</a>
        <a href="${root}benchmark/">Benchmark</a>
        <a class="wide" href="${root}landing/">Web page</a>
        <a class="wide" href="${root}three/">three.js</a>
        <a class="wide" href="${root}pixi/">PixiJS</a>
      </nav>
    </header>`;

export const masthead: Plugin = {
  name: "masthead",
  transformIndexHtml: {
    // Before Vite looks for the page's assets.
    order: "pre",
    handler(html, { path }) {
      const root = path === "/index.html" ? "./" : "../";
      return html
        .replace("<!-- gallery/masthead.ts: icon -->", ICON)
        .replace("<!-- gallery/masthead.ts: head -->", head(root))
        .replace("<!-- gallery/masthead.ts: bar -->", bar(root));
    },
  },
};
