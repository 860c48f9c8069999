// A panel of bars for each scene. The colours are mid-tones on no background, to suit light and dark pages.
import { ENGINES, isPeer } from "./engines/index.js";
import { lowestSpeed, round, titleOf, type Summary } from "./report.js";

const PANEL_WIDTH = 450;
const LABEL_WIDTH = 176;
const LONGEST_BAR = 190;
const ROW_HEIGHT = 21;
const HEADER_HEIGHT = 34;
/** Leaves the bars of the others legible when one engine is far behind: its bar fades out at the panel's edge. */
const WIDEST_SPAN = 6;
const STYLE =
  "text{font:12px system-ui,-apple-system,'Segoe UI',sans-serif;fill:#768390}" +
  ".title{font-size:15px;font-weight:600}.ours{fill:#e8590c;font-weight:600}";
const FADE =
  '<linearGradient id="cut"><stop offset=".75" stop-color="#768390"/><stop offset="1" stop-color="#768390" stop-opacity=".1"/></linearGradient>';

function panel(summary: Summary): string {
  const rows = summary.rows.toSorted((a, b) => a.median - b.median);
  const fastestPeer = rows.find(({ engine }) => isPeer(engine))?.median ?? Infinity;
  const span = Math.min(Math.max(...rows.map(({ median }) => median)), WIDEST_SPAN * fastestPeer);
  const top = (index: number): number => 28 + index * ROW_HEIGHT;
  const text = (x: number, index: number, attributes: string, words: string): string =>
    `<text x="${x.toFixed(1)}" y="${top(index) + 11}"${attributes}>${words}</text>`;
  const name = (index: number, look: string, title: string): string =>
    text(LABEL_WIDTH - 8, index, `${look} text-anchor="end"`, title);

  const bars = rows.map((row, index) => {
    const isOurs = !isPeer(row.engine);
    const look = isOurs ? ' class="ours"' : "";
    const width = Math.max(LONGEST_BAR * Math.min(row.median / span, 1), 1.5);
    const fill = isOurs ? look : ` fill="${row.median > span ? "url(#cut)" : "#768390"}" opacity=".6"`;
    const speed = isOurs ? lowestSpeed(row) : "";
    return (
      name(index, look, ENGINES[row.engine].title) +
      `<rect x="${LABEL_WIDTH}" y="${top(index)}" width="${width.toFixed(1)}" height="14" rx="2"${fill}/>` +
      text(
        LABEL_WIDTH + width + 6,
        index,
        look,
        `${round(row.median)} ms${speed ? ` · ${speed} the fastest peer` : ""}`,
      )
    );
  });
  const missing = summary.missing.map(
    ({ engine, reason }, index) =>
      name(rows.length + index, "", ENGINES[engine].title) +
      text(LABEL_WIDTH, rows.length + index, "", reason),
  );
  return [
    `<text x="${LABEL_WIDTH}" y="16" class="title">${titleOf(summary)}</text>`,
    ...bars,
    ...missing,
  ].join("\n");
}

export function chartOf(summaries: readonly Summary[], runtime: string): string {
  const [{ particles, runs, rows, missing }] = summaries;
  const panelHeight = 46 + (rows.length + missing.length) * ROW_HEIGHT;
  const width = 2 * PANEL_WIDTH;
  const height = HEADER_HEIGHT + Math.ceil(summaries.length / 2) * panelHeight;
  const ratios = runs > 1 ? ` Each ratio is the lowest of ${runs} runs.` : "";
  const caption = `Median time of a step with ${particles.toLocaleString("en")} particles, on one thread in ${runtime}. Shorter is better.${ratios}`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img">`,
    `<title>${caption}</title><style>${STYLE}</style>${FADE}`,
    `<text x="${width / 2}" y="16" text-anchor="middle">${caption}</text>`,
    ...summaries.map(
      (summary, index) =>
        `<g transform="translate(${(index % 2) * PANEL_WIDTH} ${HEADER_HEIGHT + (index >> 1) * panelHeight})">\n${panel(summary)}\n</g>`,
    ),
    "</svg>\n",
  ].join("\n");
}
