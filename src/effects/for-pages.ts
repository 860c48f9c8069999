// The ready effects that are made for a page, in a file of their own, so that naming one does not fetch the games' too.
export { confettiBurst } from "./confetti-burst.js";
export { cursorTrail } from "./cursor-trail.js";
export { floatingEmoji } from "./floating-emoji.js";
export { headline } from "./headline.js";
export { linkedDots } from "./linked-dots.js";
export { snowfall } from "./snowfall.js";
export { sparkles } from "./sparkles.js";
