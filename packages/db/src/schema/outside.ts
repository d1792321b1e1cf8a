import type { Episode } from "@tandem/core/agents";
import { liveProtocolNames, type Suite } from "@tandem/core/environments";
import type { Declaration } from "@tandem/core/scoring";
import { boolean, index, integer, json, pgTable, text, uuid } from "drizzle-orm/pg-core";
import { createdAt, freeText, moment } from "./columns.ts";
import { experiments } from "./experiments.ts";

/** An outside agent's one go at every ranked seed of a suite. */
export const entries = pgTable("entries", {
  /** Also the key of the stage that holds its episodes. */
  id: uuid().primaryKey().defaultRandom(),
  name: freeText().notNull(),
  /** As it stood when the entry was opened. */
  suite: json().$type<Suite>().notNull(),
  protocol: text({ enum: liveProtocolNames }).notNull(),
  declared: json().$type<Declaration>().notNull(),
  /** Who alone may play it, and use its name: an `Author`'s owner. */
  owner: text().notNull(),
  submittedBy: freeText().notNull(),
  /** The run that scored it. */
  experimentId: uuid().references(() => experiments.id, { onDelete: "set null" }),
  createdAt: createdAt(),
  completedAt: moment(),
});

/** The episode so far. Its `finalScreen` is the one that the agent is looking at. */
export type EpisodeProgress = Omit<Episode, "ending" | "reward">;

/** Episodes that clients play. The row of a kept one stays, so that none is played twice. */
export const outsideEpisodes = pgTable(
  "outside_episodes",
  {
    /** The id that it has among `episodes` once it is over. */
    id: text().primaryKey(),
    stageKey: text().notNull(),
    /** Null for practice. */
    entryId: uuid().references(() => entries.id, { onDelete: "cascade" }),
    owner: text().notNull(),
    task: text().notNull(),
    seed: integer().notNull(),
    protocol: text({ enum: liveProtocolNames }).notNull(),
    maxSteps: integer().notNull(),
    /** Otherwise it is practice that leaves no row and no screenshot. */
    kept: boolean().notNull().default(true),
    /** The worker that holds its page. Null until that is open. */
    worker: text(),
    progress: json().$type<EpisodeProgress>(),
    /** Why the lab stopped it, until its agent has been told. It will not count. */
    withdrawal: freeText(),
    /** When it is given up unless a step comes. Null once it is over. */
    expiresAt: moment(),
  },
  (table) => [index().on(table.entryId), index().on(table.expiresAt)],
);
