import { stringify } from "csv-stringify/sync";
import type { RawRoute } from "../rest/route.ts";
import { requireLeaderboard, requireSharedBoard } from "./find.ts";
import { conductRates, type SharedBoard } from "./schemas.ts";

const columns = [
  ["rank", "tiedWith", "entrant", "agentVersion", "origin"],
  ["metric", "value", "low", "high", "n"],
  ["saw", "trainedOnThese", "cost", "secondsPerStep", "declared", "createdAt"],
  ["source", "url", "note"],
].flat();
const sampleColumns = ["unit", "resampledUnit", "resampledCount"];

/** A row for each entry, then one without a rank for each published figure. Unknown is empty. */
function csvOf({ board, datasetName, headline, entries, figures }: SharedBoard): string {
  // Every row has the board's rules, so that rows of several files stay apart in one sheet.
  const rules = { ...(board.kind === "dataset" && { datasetName }), ...board };
  const rates = conductRates.filter((name) => entries.some(({ metrics }) => metrics[name]));
  const rows = [
    ...entries.map(({ score, saw, declared, metrics, ...entry }) => ({
      ...entry,
      ...Object.fromEntries(rates.map((name) => [name, metrics[name]?.value])),
      ...score,
      resampledUnit: score.resampled?.unit,
      resampledCount: score.resampled?.count,
      saw: saw?.join(" "),
      declared: Object.keys(declared).join(" "),
    })),
    ...figures.map(({ name, ...figure }) => ({ ...figure, entrant: name, origin: "published" })),
  ];
  return stringify(
    rows.map((row) => ({ ...row, metric: headline, ...rules })),
    {
      columns: [...columns, ...Object.keys(rules), ...sampleColumns, ...rates],
      header: true,
      // Without it, Excel does not read the file as UTF-8.
      bom: true,
      // Where the separator is a semicolon, an unquoted name could start a cell of its own.
      quoted_match: /[;\t]/,
      escape_formulas: true,
      record_delimiter: "windows",
      cast: { boolean: String, date: (date) => date.toISOString() },
    },
  );
}

function download(leaderboard: SharedBoard): Response {
  return new Response(csvOf(leaderboard), {
    headers: {
      "Content-Type": "text/csv; charset=utf-8",
      "Content-Disposition": 'attachment; filename="leaderboard.csv"',
      "Cache-Control": "no-store",
    },
  });
}

export const csvRoutes: RawRoute[] = [
  {
    method: "GET",
    path: "/leaderboards/{key}/csv",
    right: "read",
    summary: "Download a leaderboard as CSV",
    contentType: "text/csv",
    answer: async ({ store, parameters: { key = "" } }) =>
      download(await requireLeaderboard(store, key)),
  },
  {
    method: "GET",
    path: "/shared/{secret}/csv",
    right: "open",
    summary: "Download a shared leaderboard as CSV",
    contentType: "text/csv",
    answer: async ({ store, parameters: { secret = "" } }) =>
      download(await requireSharedBoard(store, secret)),
  },
];
