import { approvals, type Check } from "@tandem/core/environments";
import type { Screen } from "@tandem/core/gui";
import {
  type PendingWrite,
  type TaskStep,
  taskEndings,
  taskStatuses,
  writeVerdicts,
} from "@tandem/core/serving";
import {
  boolean,
  index,
  integer,
  json,
  pgTable,
  primaryKey,
  text,
  uuid,
} from "drizzle-orm/pg-core";
import { createdAt, freeText, moment } from "./columns.ts";
import { agents } from "./models.ts";

/** Instructions from clients. It is their queue too. Only `sealedOrder` can hold a secret. */
export const tasks = pgTable(
  "tasks",
  {
    id: uuid().primaryKey().defaultRandom(),
    agentId: uuid()
      .notNull()
      .references(() => agents.id),
    /** Not a reference: a task's record outlives its site. */
    siteId: uuid().notNull(),
    url: freeText().notNull(),
    instruction: freeText().notNull(),
    maxSteps: integer().notNull(),
    check: json().$type<Check>(),
    /** The stricter of its own and its site's, when it was submitted. */
    approval: text({ enum: approvals }).notNull().default("none"),
    dryRun: boolean().notNull().default(false),
    /** The `Order` as it came, sealed by the vault. Dropped when the task ends. */
    sealedOrder: text(),
    status: text({ enum: taskStatuses }).notNull().default("queued"),
    worker: text(),
    success: boolean(),
    ending: text({ enum: taskEndings }),
    /** The text of the agent's `finish`. */
    answer: freeText(),
    error: freeText(),
    finalUrl: freeText(),
    finalScreen: json().$type<Screen>(),
    /** Origins that its pages asked for, and that the site does not allow. */
    blockedOrigins: json().$type<string[]>().notNull().default([]),
    submittedBy: freeText().notNull(),
    createdAt: createdAt(),
    startedAt: moment(),
    finishedAt: moment(),
  },
  (table) => [index().on(table.createdAt, table.id), index().on(table.status)],
);

export const taskSteps = pgTable(
  "task_steps",
  {
    taskId: uuid()
      .notNull()
      .references(() => tasks.id, { onDelete: "cascade" }),
    index: integer().notNull(),
    step: json().$type<TaskStep>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.taskId, table.index] })],
);

/** What tasks would have sent to change data, and what became of each. */
export const taskWrites = pgTable(
  "task_writes",
  {
    id: uuid().primaryKey().defaultRandom(),
    taskId: uuid()
      .notNull()
      .references(() => tasks.id, { onDelete: "cascade" }),
    held: json().$type<PendingWrite>().notNull(),
    /** The ids of the members and tokens that read it while it waited. */
    shownTo: text().array().notNull().default([]),
    /** Null while it waits, and for good if its task ended meanwhile. */
    verdict: text({ enum: writeVerdicts }),
    /** A member's or a token's name. */
    answeredBy: freeText(),
    createdAt: createdAt(),
    /** Null if nobody was asked. */
    expiresAt: moment(),
    answeredAt: moment(),
  },
  (table) => [index().on(table.taskId, table.createdAt)],
);
