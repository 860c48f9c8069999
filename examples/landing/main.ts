// The dots and the three tiles are <spark-drift> elements, and need none of this.
import { attach, confetti, type Attachment } from "sparkdrift/dom";
import { headline, snowfall } from "sparkdrift/effects";
import "sparkdrift/element";
import { showCode } from "../gallery/code.js";
import { element } from "../gallery/dom.js";

const BRAND = ["var(--brand)", "var(--second)", "var(--third)"];
const FONT = "800 100px Inter";

function scatterHeadline(): Promise<Attachment> {
  const box = element("headline");
  return attach(box, headline, {
    text: box.textContent.trim(),
    font: FONT,
    params: { tint: BRAND[0], tint2: BRAND[1] },
  });
}

async function snowOnCards(): Promise<Attachment> {
  const section = element("winter");
  const snow = await attach(section, snowfall, { params: { tint: "white", density: 1.4, wind: 0 } });
  for (const card of section.querySelectorAll("article"))
    snow.collideWith(card, { bounce: 0, friction: 0.6 });
  return snow;
}

const tags = document.querySelectorAll("spark-drift");
// The font comes first, because the letters are sampled once, and the cards take their size from it.
const attached = document.fonts.load(FONT).then(() => Promise.all([scatterHeadline(), snowOnCards()]));

async function setPaused(isPaused: boolean): Promise<void> {
  element("pause").textContent = isPaused ? "Play" : "Pause";
  for (const tag of tags) tag.paused = isPaused;
  for (const { emitter } of await attached) emitter[isPaused ? "pause" : "resume"]();
}

element("pause").addEventListener("click", () => void setPaused(!tags[0].paused));

const button = element("confetti");
button.addEventListener(
  "click",
  () => void confetti({ origin: button, colors: BRAND, particleCount: 120, spread: 80 }),
);

const burst = element<HTMLElementTagNameMap["spark-drift"]>("burst");
element("again").addEventListener("click", () => {
  burst.paused = false;
  burst.emitter?.seek(0);
});

// The effects follow the variables by themselves.
for (const input of document.querySelectorAll<HTMLInputElement>(".palettes input"))
  input.addEventListener("change", () => (document.documentElement.dataset.palette = input.dataset.palette));

showCode(element("code"), element("code").textContent);
