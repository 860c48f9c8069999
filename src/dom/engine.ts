// All that the page's entry points load at their first use.
export { attach } from "./attach.js";
export { confetti, resetConfetti } from "./confetti.js";
