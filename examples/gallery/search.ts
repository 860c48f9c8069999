import { recall, remember } from "./address.js";
import { element } from "./dom.js";

/** Filters every card of the front page by its words and its name, and hides the shelves that are left empty. */
export function offerSearch(): void {
  const input = element<HTMLInputElement>("search");
  const cards = [...document.querySelectorAll<HTMLElement>(".card")];

  function filter(): void {
    const words = input.value.toLowerCase().split(/\s+/);
    for (const card of cards) {
      const text = `${card.dataset.name} ${card.textContent}`.toLowerCase();
      card.hidden = !words.every((word) => text.includes(word));
    }
    for (const shelf of document.querySelectorAll<HTMLElement>("section.shelf:not(#effects)"))
      shelf.hidden = input.value.trim() !== "" && !shelf.querySelector(".card:not([hidden])");
    element("nothing").hidden = cards.some(({ hidden }) => !hidden);
  }

  input.value = recall("search") ?? "";
  filter();
  input.addEventListener("input", () => {
    remember("search", input.value, "");
    filter();
  });
}
