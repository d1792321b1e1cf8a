import { type Report, type Software, statuses } from "@tandem/core/experiments";
import type { Metrics } from "@tandem/core/scoring";
import {
  bigserial,
  boolean,
  doublePrecision,
  index,
  integer,
  json,
  pgTable,
  text,
  unique,
  uuid,
} from "drizzle-orm/pg-core";
import { type Author, createdAt, freeText, moment, owner, revision, scope } from "./columns.ts";

/** What an experiment's names meant when it was submitted, so that a resumed run sees the same. */
export interface PinnedInputs {
  agents: [name: string, id: string][];
  datasets: [name: string, id: string][];
  suites?: [name: string, id: string][];
  models?: [name: string, id: string][];
}

export const experiments = pgTable(
  "experiments",
  {
    id: uuid().primaryKey().defaultRandom(),
    name: text().notNull(),
    recipe: text().notNull(),
    /** With every default filled in. */
    settings: json().$type<Record<string, unknown>>().notNull(),
    inputs: json().$type<PinnedInputs>().notNull(),
    status: text({ enum: statuses }).notNull().default("queued"),
    /** How many stages the recipe will run. */
    stageCount: integer().notNull(),
    /** The same by operation. Empty for a run of an earlier release. */
    plannedStages: json().$type<Record<string, number>>().notNull().default({}),
    /** What it works on: its dataset's id, or else its suite's hash or built-in name. */
    targetId: freeText(),
    /** The name of the agent that it trained or evaluated. */
    agent: text(),
    metrics: json().$type<Metrics>().notNull().default({}),
    error: freeText(),
    /** The code that ran it. There are several when it was resumed under other code. */
    software: json().$type<Software[]>().notNull().default([]),
    runTags: text().array().notNull().default([]),
    note: freeText().notNull().default(""),
    /** Null while it is not known who wrote the note. */
    noteAuthor: json().$type<Author>(),
    noteRevision: revision(),
    archived: boolean().notNull().default(false),
    /** A member's or a token's name. */
    submittedBy: freeText().notNull(),
    owner: owner(),
    createdAt: createdAt(),
    startedAt: moment(),
    finishedAt: moment(),
    /** How long it lay cancelled or failed between its start and its last resume. */
    pausedSeconds: doublePrecision().notNull().default(0),
    /** The worker that runs its recipe, and when that last said so. */
    worker: text(),
    heldAt: moment(),
    /** Starts of its recipe since that last came to wait for jobs. */
    attempts: integer().notNull().default(0),
  },
  (table) => [index().on(table.createdAt, table.id), index().on(table.status)],
);

export const experimentReference = () =>
  uuid().references(() => experiments.id, { onDelete: "cascade" });

export const logLevels = ["info", "warning", "error"] as const;
export type LogLevel = (typeof logLevels)[number];

export const logs = pgTable(
  "logs",
  {
    id: bigserial({ mode: "number" }).primaryKey(),
    experimentId: experimentReference().notNull(),
    level: text({ enum: logLevels }).notNull(),
    message: freeText().notNull(),
    /** Set on lines that a replayed recipe would write again. */
    onceKey: text(),
    createdAt: createdAt(),
  },
  (table) => [unique().on(table.experimentId, table.onceKey)],
);

export const curvePoints = pgTable(
  "curve_points",
  {
    /** An experiment's id, or the key of a stage, whose curves show in every run that shares it. */
    owner: text().notNull(),
    scope: scope(),
    chart: text().notNull(),
    series: freeText().notNull(),
    axis: text().notNull(),
    unit: text({ enum: ["rate", "number"] }).notNull(),
    x: doublePrecision().notNull(),
    y: doublePrecision().notNull(),
    low: doublePrecision(),
    high: doublePrecision(),
    createdAt: createdAt(),
  },
  (table) => [unique().on(table.owner, table.scope, table.chart, table.series, table.x)],
);

export const reports = pgTable(
  "reports",
  {
    id: bigserial({ mode: "number" }).primaryKey(),
    experimentId: experimentReference().notNull(),
    scope: scope(),
    title: freeText().notNull(),
    content: json().$type<Report>().notNull(),
  },
  (table) => [unique().on(table.experimentId, table.scope, table.title)],
);
