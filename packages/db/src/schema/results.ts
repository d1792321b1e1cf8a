import type { Board } from "@tandem/core/lab";
import type { Metrics } from "@tandem/core/scoring";
import { boolean, index, json, pgTable, text, uuid } from "drizzle-orm/pg-core";
import { createdAt, freeText } from "./columns.ts";
import { experimentReference } from "./experiments.ts";
import { agents } from "./models.ts";

/** One agent's score on one board. */
export const results = pgTable(
  "results",
  {
    id: text().primaryKey(),
    /** The hash of `board`. */
    boardKey: text().notNull(),
    board: json().$type<Board>().notNull(),
    /** The agent's name, or the name given with submitted predictions. */
    entrant: freeText().notNull(),
    /** Null when the predictions were submitted rather than made here. */
    agentId: uuid().references(() => agents.id),
    experimentId: experimentReference().notNull(),
    /** The name of the metric that ranks. */
    headline: text().notNull(),
    metrics: json().$type<Metrics>().notNull(),
    /** The blob of the whole score: breakdowns, and the items for paired comparisons. */
    score: text().notNull(),
    /** The blob of the predictions, by which a result on a dataset can be scored again. */
    predictions: text(),
    /** Why it stays off the leaderboard. Null when it ranks. */
    unrankedBecause: text(),
    /** The agent trained on these tasks, or on this split. */
    trainedOnThese: boolean().notNull(),
    createdAt: createdAt(),
  },
  (table) => [index().on(table.boardKey), index().on(table.experimentId)],
);
