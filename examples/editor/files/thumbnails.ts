const PICTURES = import.meta.glob<string>(["../../thumbnails/*.webp", "!**/hero.webp"], {
  eager: true,
  import: "default",
});

/** The gallery's picture of a ready effect. */
export const thumbnailOf = (name: string): string | undefined => PICTURES[`../../thumbnails/${name}.webp`];
