import type {
  Board,
  Breakdowns,
  Declaration,
  Metric,
  Metrics,
  ScoreCounts,
  Sight,
} from "@tandem/core/scoring";
import { boolean, doublePrecision, index, json, pgTable, text, uuid } from "drizzle-orm/pg-core";
import { createdAt, freeText, moment, owner } from "./columns.ts";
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
    /** The agent's name, or the name that a client gave. */
    entrant: freeText().notNull(),
    /** Null for submitted predictions and for an outside agent. */
    agentId: uuid().references(() => agents.id),
    experimentId: experimentReference().notNull(),
    /** The name of the metric that ranks. */
    headline: text().notNull(),
    metrics: json().$type<Metrics>().notNull(),
    breakdowns: json().$type<Breakdowns>().notNull(),
    /** Null on a suite. */
    counts: json().$type<ScoreCounts>(),
    warnings: json().$type<string[]>().notNull(),
    /** The blob of the whole score, with the items for paired comparisons. */
    score: text().notNull(),
    /** The blob of the predictions, by which a result on a dataset can be scored again. */
    predictions: text(),
    /** Why it stays off the leaderboard. Null when it ranks. */
    unrankedBecause: text(),
    // In these four, null is unknown.
    saw: json().$type<Sight[]>(),
    trainedOnThese: boolean(),
    cost: doublePrecision(),
    secondsPerStep: doublePrecision(),
    /** Those of the four that are the sender's word. */
    declared: json().$type<Declaration>().notNull(),
    /** The result above it that it was last compared with, and its paired difference from that. */
    gapTo: text(),
    gap: json().$type<Metric>(),
    /** These two are its run's. A result that was scored again has those of its original. */
    owner: owner(),
    submittedAt: createdAt(),
    createdAt: createdAt(),
  },
  (table) => [
    index().on(table.boardKey),
    index().on(table.experimentId),
    index().on(table.agentId),
  ],
);

/** Scores reported elsewhere, which stand beside a board. */
export const figures = pgTable(
  "figures",
  {
    id: text().primaryKey(),
    boardKey: text().notNull(),
    name: freeText().notNull(),
    value: doublePrecision().notNull(),
    source: freeText().notNull(),
    url: freeText(),
    note: freeText(),
    trainedOnThese: boolean(),
    /** The row stays, or a figure that comes with Tandem would return with the next result. */
    removedAt: moment(),
  },
  (table) => [index().on(table.boardKey)],
);

/** A link that shows one board to anyone who has it. */
export const shares = pgTable("shares", {
  id: uuid().primaryKey().defaultRandom(),
  /** Not hashed, so that an admin can copy the link again. It opens only what this database holds. */
  secret: text().notNull().unique(),
  boardKey: text().notNull(),
  /** So that the link can be listed and revoked after the board's last result has gone. */
  board: json().$type<Board>().notNull(),
  /** What its readers are told of the board. */
  description: freeText().notNull().default(""),
  /** A member's or a token's name. */
  createdBy: freeText().notNull(),
  createdAt: createdAt(),
});
