import {
  type Completion,
  DEFAULT_DAILY_CAP,
  type Limits,
  type Prices,
  spendingSources,
} from "@tandem/core/llm";
import {
  bigserial,
  date,
  doublePrecision,
  index,
  integer,
  json,
  pgTable,
  primaryKey,
  text,
  uuid,
} from "drizzle-orm/pg-core";
import { createdAt, freeText, moment } from "./columns.ts";
import { experiments } from "./experiments.ts";
import { models } from "./models.ts";
import { stageReference } from "./stages.ts";
import { tasks } from "./tasks.ts";

/** How to reach a server. What it is asked is in the versions of its model. */
export const endpoints = pgTable("endpoints", {
  id: uuid().primaryKey(),
  name: text().notNull().unique(),
  url: text().notNull(),
  sealedKey: text(),
  limits: json().$type<Limits>().notNull(),
  prices: json().$type<Prices>(),
  /** In dollars. Null for none. */
  dailyCap: doublePrecision().default(DEFAULT_DAILY_CAP),
  /** Its newest version. */
  modelId: text()
    .notNull()
    .references(() => models.id),
  /** Its newest connection test. */
  testId: uuid().references(() => experiments.id, { onDelete: "set null" }),
  createdAt: createdAt(),
});

const tally = () => integer().notNull().default(0);
const amount = () => doublePrecision().notNull().default(0);

const endpointReference = () =>
  uuid()
    .notNull()
    .references(() => endpoints.id);

/** The requests in flight. One whose process has died frees its place by expiring. */
export const endpointPlaces = pgTable(
  "endpoint_places",
  {
    endpointId: endpointReference(),
    place: integer().notNull(),
    holder: uuid().notNull(),
    expiresAt: moment().notNull(),
    /** What its request may come to cost, held against the cap and against this stage's budgets. */
    reservedDollars: amount(),
    reservedTokens: amount(),
    stageKey: text(),
  },
  (table) => [primaryKey({ columns: [table.endpointId, table.place] })],
);

/** One sample each, so that a job that runs again pays for none of them twice. */
export const replies = pgTable(
  "replies",
  {
    stageKey: stageReference().notNull(),
    /** The hash of the model and what it was asked. */
    request: text().notNull(),
    sample: integer().notNull(),
    completion: json().$type<Completion>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.stageKey, table.request, table.sample] })],
);

/** What a stage has used of one endpoint's model. */
export const usage = pgTable(
  "usage",
  {
    stageKey: stageReference().notNull(),
    modelId: text()
      .notNull()
      .references(() => models.id),
    calls: tally(),
    unpricedCalls: tally(),
    reused: tally(),
    failures: tally(),
    promptTokens: amount(),
    completionTokens: amount(),
    seconds: amount(),
    dollars: amount(),
    lastFailure: freeText(),
    /** What the server called the model in its first answer, and in its list of models. */
    servedAs: freeText(),
    listedAs: freeText(),
  },
  (table) => [primaryKey({ columns: [table.stageKey, table.modelId] })],
);

/** Every call, by day in UTC. It refers to no run or task, and so outlives them. */
export const spending = pgTable(
  "spending",
  {
    endpointId: endpointReference(),
    day: date().notNull(),
    source: text({ enum: spendingSources }).notNull(),
    calls: tally(),
    unpricedCalls: tally(),
    unanswered: tally(),
    promptTokens: amount(),
    completionTokens: amount(),
    dollars: amount(),
    /** The most of one call, which is what the next is taken to use. */
    mostPromptTokens: amount(),
    mostCompletionTokens: amount(),
  },
  (table) => [primaryKey({ columns: [table.endpointId, table.day, table.source] })],
);

/** Each endpoint's latest requests, without what was asked or answered. */
export const calls = pgTable(
  "calls",
  {
    id: bigserial({ mode: "number" }).primaryKey(),
    endpointId: uuid()
      .notNull()
      .references(() => endpoints.id, { onDelete: "cascade" }),
    source: text({ enum: spendingSources }).notNull(),
    /** Not a reference: the run may be deleted while its call is in flight. */
    experimentId: uuid(),
    taskId: uuid(),
    seconds: amount(),
    // These three are null when unknown.
    promptTokens: doublePrecision(),
    completionTokens: doublePrecision(),
    dollars: doublePrecision(),
    failure: freeText(),
    endedAt: createdAt(),
  },
  (table) => [index().on(table.endpointId, table.id)],
);

/** What a task's calls cost, on all endpoints. */
export const taskCosts = pgTable("task_costs", {
  taskId: uuid()
    .primaryKey()
    .references(() => tasks.id, { onDelete: "cascade" }),
  /** Null once a call had no price. */
  dollars: doublePrecision(),
});
