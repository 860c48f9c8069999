// The projects that try-package.ts makes.

export interface Project {
  source: "tarball" | "git";
  /** Packages to install beside it, and the command that builds the site. */
  tools: string[];
  command?: string[];
  files: Record<string, string>;
  served: string;
  /** Whether it runs `STAGE`, and how many canvases of the page layer it should paint. */
  hasStage: boolean;
  canvases: number;
}

const STAGE = `
import { campfire } from "sparkdrift/effects";
import { bloom } from "sparkdrift/filters";
import { createStage } from "sparkdrift/regl";

const canvas = document.getElementById("stage");
const stage = await createStage(canvas, { filters: [bloom()], threads: 2, autoStart: false });
stage.play(campfire);
stage.world.update(0.1);
stage.render();
const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
copy.drawImage(canvas, 0, 0);
const lit = copy.getImageData(0, 0, canvas.width, canvas.height).data.filter((byte, at) => at % 4 === 0 && byte > 128);
window.result = { threads: stage.world.stats.threads, litPixels: lit.length };`;

/** As the guide has it. regl has no ES module, so its script is wrapped in one. */
const IMPORT_MAP = `
<script src="node_modules/regl/dist/regl.min.js"></script>
<script type="importmap">{ "imports": {
  "sparkdrift/regl": "./node_modules/sparkdrift/dist/regl/index.js",
  "sparkdrift/effects": "./node_modules/sparkdrift/dist/effects/index.js",
  "sparkdrift/filters": "./node_modules/sparkdrift/dist/filters/index.js",
  "@assemblyscript/loader": "./node_modules/@assemblyscript/loader/index.js",
  "regl": "data:text/javascript,export default createREGL"
} }</script>`;

const ELEMENT = '<spark-drift effect="campfire" paused></spark-drift>';
const BURST = "confetti({ particleCount: 5, startVelocity: 0, gravity: 0, ticks: 1e6 });";
const BUNDLED = `import "sparkdrift/element"; import { confetti } from "sparkdrift/dom"; ${STAGE} ${BURST}`;
const STANDALONE = "./node_modules/sparkdrift/dist/element/index.js";

const html = (body: string, script: string): string =>
  `<!doctype html><link rel="icon" href="data:,">${body}<script type="module" src="${script}"></script>`;
const CANVAS = '<canvas id="stage"></canvas>';

/** Its page is a server component. */
const NEXT = {
  "next.config.js": 'export default { output: "export", reactStrictMode: true };',
  "app/layout.js": `export const metadata = { icons: "data:," };
    export default ({ children }) => <html><body>{children}</body></html>;`,
  "app/page.js": `import { Particles } from "sparkdrift/react";
    import Burst from "./burst.js";
    export default () => <Particles effect="campfire" paused><h1>Hello</h1><Burst /></Particles>;`,
  "app/burst.js": `"use client";
    import { useEffect } from "react";
    import { confetti } from "sparkdrift/dom";
    import "sparkdrift/element";
    export default function Burst() {
      useEffect(() => { ${BURST} }, []);
      return ${ELEMENT};
    }`,
};

export const PROJECTS: Record<string, Project> = {
  vite: {
    source: "tarball",
    tools: ["vite"],
    command: ["vite", "build"],
    files: { "src/index.js": BUNDLED, "index.html": html(CANVAS + ELEMENT, "src/index.js") },
    served: "dist",
    hasStage: true,
    canvases: 2,
  },
  webpack: {
    source: "tarball",
    tools: ["webpack", "webpack-cli"],
    command: ["webpack", "--mode=production"],
    files: { "src/index.js": BUNDLED, "dist/index.html": html(CANVAS + ELEMENT, "main.js") },
    served: "dist",
    hasStage: true,
    canvases: 2,
  },
  "import-map": {
    source: "tarball",
    tools: [],
    files: { "src/index.js": STAGE, "index.html": html(IMPORT_MAP + CANVAS, "src/index.js") },
    served: ".",
    hasStage: true,
    canvases: 0,
  },
  next: {
    source: "tarball",
    tools: ["next", "react", "react-dom"],
    command: ["next", "build"],
    files: NEXT,
    served: "out",
    hasStage: false,
    canvases: 3,
  },
  "script-tag": {
    source: "git",
    tools: [],
    files: { "index.html": html(ELEMENT, STANDALONE) },
    served: ".",
    hasStage: false,
    canvases: 1,
  },
};
