/** A page of the site with code of its own, in the folder `name`. */
export interface Page {
  name: string;
  title: string;
  description: string;
}

export const PAGES: Page[] = [
  {
    name: "editor",
    title: "Editor",
    description: "Open any effect, change it as it plays, and save the JSON.",
  },
  {
    name: "landing",
    title: "On any web page",
    description: "A white landing page with confetti, snow and living type, in its own CSS colours.",
  },
  { name: "three", title: "In three.js", description: "One Object3D in the scene that you already have." },
  { name: "pixi", title: "In PixiJS", description: "One Container, with the same effect files." },
  {
    name: "courtyard",
    title: "A three.js game",
    description: "Walk a burning golem through a sunlit level, and throw fire at it.",
  },
  {
    name: "camp",
    title: "A Pixi game",
    description: "Fires, smoke and gunshots, sorted by y with the trees and the people.",
  },
  {
    name: "worker",
    title: "In a worker",
    description: "A stage on an OffscreenCanvas plays on while the page is busy.",
  },
  {
    name: "benchmark",
    title: "Benchmark",
    description: "Measure WebAssembly against JavaScript on this device.",
  },
];
