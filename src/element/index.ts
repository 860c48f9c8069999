import { SparkDriftElement } from "./element.js";

// For a page with no bundler, which has only this file.
export { attach, confetti } from "../dom/index.js";
export { SparkDriftElement };

declare global {
  interface HTMLElementTagNameMap {
    "spark-drift": SparkDriftElement;
  }
}

if (globalThis.customElements && !customElements.get("spark-drift"))
  customElements.define("spark-drift", SparkDriftElement);
