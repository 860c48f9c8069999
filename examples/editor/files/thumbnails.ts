const PICTURES = import.meta.glob<string>(["../../thumbnails/*.webp", "!**/hero.webp"], {
  eager: true,
  import: "default",
});

/** The gallery's picture of a ready effect, as a CSS image. */
export function thumbnailOf(name: string): string {
  const url = PICTURES[`../../thumbnails/${name}.webp`];
  return url ? `url("${url}")` : "none";
}
