const PICTURES = import.meta.glob<string>("../thumbnails/*.webp", {
  eager: true,
  import: "default",
});

/** The address of the picture of a ready effect. */
export function thumbnailOf(name: string): string | undefined {
  return PICTURES[`../thumbnails/${name}.webp`];
}
