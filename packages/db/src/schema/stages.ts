import { endings } from "@tandem/core/agents";
import { FIRST_TEST_SEED, type SuiteOffer } from "@tandem/core/environments";
import type { StageFingerprint, WorkerFingerprint } from "@tandem/core/experiments";
import type { LiveScreen } from "@tandem/core/gui";
import type { HitCounts } from "@tandem/core/llm";
import type { Trace } from "@tandem/core/scoring";
import { type SQL, type SQLWrapper, sql } from "drizzle-orm";
import {
  boolean,
  doublePrecision,
  index,
  integer,
  json,
  jsonb,
  pgTable,
  primaryKey,
  real,
  text,
  unique,
} from "drizzle-orm/pg-core";
import { createdAt, freeText, moment, scope } from "./columns.ts";
import { experimentReference } from "./experiments.ts";

export const stages = pgTable("stages", {
  /** The hash of `requestKey` and `fingerprint`. */
  key: text().primaryKey(),
  /** The hash of the operation and its input. Null, as `fingerprint` is, if no worker keyed it. */
  requestKey: text(),
  fingerprint: json().$type<StageFingerprint>(),
  operation: text().notNull(),
  input: json().notNull(),
  output: json(),
  createdAt: createdAt(),
  finishedAt: moment(),
});

export const stageReference = () => text().references(() => stages.key, { onDelete: "cascade" });

export const experimentStages = pgTable(
  "experiment_stages",
  {
    experimentId: experimentReference().notNull(),
    /** The order in which the recipe asked for its stages. */
    position: integer().notNull(),
    stageKey: stageReference().notNull(),
    scope: scope(),
    title: freeText().notNull(),
    /** The stage was already finished when this experiment first asked for it. */
    reused: boolean().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.experimentId, table.stageKey, table.title] }),
    index().on(table.stageKey),
  ],
);

export const jobStatuses = ["queued", "running", "succeeded", "failed"] as const;

/** What a job shares with others, and takes a place on before it starts. */
export type Resource =
  { kind: "site"; name: string; places: number } | { kind: "endpoint"; name: string };

/** From and to, in seconds since the epoch. */
export type TimeSpan = [number, number];

/** The parts that a stage fans out into. */
export const jobs = pgTable(
  "jobs",
  {
    /** Random, so that an attempt at a deleted stage's job cannot end that of the same stage made anew. */
    id: text().primaryKey(),
    stageKey: stageReference().notNull(),
    position: integer().notNull(),
    input: json().notNull(),
    output: json(),
    status: text({ enum: jobStatuses }).notNull().default("queued"),
    /** From 0 to 1. */
    progress: real().notNull().default(0),
    attempts: integer().notNull().default(0),
    /** How many GPUs it needs, all on one worker. */
    gpus: integer().notNull().default(0),
    resources: json().$type<Resource[]>().notNull().default([]),
    /** The worker that took it last. */
    worker: text(),
    /** When that worker last said that it still has it. */
    heldAt: moment(),
    error: freeText(),
    startedAt: moment(),
    finishedAt: moment(),
    /** When it was at work before its latest start. */
    earlierSpans: jsonb().$type<TimeSpan[]>().notNull().default([]),
  },
  (table) => [unique().on(table.stageKey, table.position), index().on(table.status)],
);

/** The newest screen of one of a stage's jobs. */
export const liveScreens = pgTable("live_screens", {
  stageKey: stageReference().primaryKey(),
  jobId: text().notNull(),
  shown: json().$type<LiveScreen>().notNull(),
  shownAt: createdAt(),
});

/** An episode's share of its stage's totals, kept with it so that they outlive the job. */
export interface Tally {
  /** The steps that the agent decided, failed attempts included, and its models' time for them. */
  timing: { steps: number; seconds: number };
  aim: HitCounts;
}

/** With the number written out, so that a query's condition is seen to be the index's. */
export const isBeforeTestSeeds = (seed: SQLWrapper): SQL =>
  sql`${seed} < ${sql.raw(String(FIRST_TEST_SEED))}`;

export const episodes = pgTable(
  "episodes",
  {
    /** A hash of stage, task and seed, so that a job that runs twice stores it once. */
    id: text().primaryKey(),
    stageKey: stageReference().notNull(),
    task: text().notNull(),
    seed: integer().notNull(),
    instruction: freeText().notNull(),
    stepCount: integer().notNull(),
    ending: text({ enum: endings }).notNull(),
    reward: doublePrecision().notNull(),
    /** Null where no state was read. */
    harm: boolean(),
    trace: json().$type<Trace>().notNull().default({ moves: [] }),
    tally: json().$type<Tally>(),
    /** The blob that holds the whole episode. */
    blob: text().notNull(),
    createdAt: createdAt(),
  },
  (table) => [
    index().on(table.stageKey, table.task, table.seed),
    // Finds the solved episode that a failed one is set beside.
    index("solved_episodes")
      .on(table.task, table.seed, table.stepCount, table.createdAt)
      .where(sql`${table.reward} >= 1`),
    // Finds the newest episodes that rules may be mined from.
    index("minable_episodes").on(table.createdAt, table.id).where(isBeforeTestSeeds(table.seed)),
  ],
);

export interface Gpu {
  /** As CUDA_VISIBLE_DEVICES names it. */
  id: string;
  name: string;
  mebibytes: number | null;
}

/** `stuck`: none of its jobs gets on. `cut-off`: work waits, and the queue brings it none. */
export const workerStates = ["idle", "working", "stuck", "cut-off"] as const;
export type WorkerState = (typeof workerStates)[number];

export const workers = pgTable("workers", {
  id: text().primaryKey(),
  host: text().notNull(),
  runners: integer().notNull(),
  gpus: json().$type<Gpu[]>().notNull().default([]),
  state: text({ enum: workerStates }).notNull().default("idle"),
  fingerprint: json().$type<WorkerFingerprint>(),
  /** The suites that it reads from its own files, by their kind of environment. */
  offers: json().$type<Record<string, SuiteOffer>>().notNull().default({}),
  seenAt: moment().notNull(),
});
