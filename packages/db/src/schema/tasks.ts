import { endings } from "@tandem/core/agent";
import type { Screen } from "@tandem/core/gui";
import { statuses } from "@tandem/core/lab";
import type { Check } from "@tandem/core/sites";
import type { TaskStep } from "@tandem/core/tasks";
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
    /** The `Order` as it came, sealed by the vault. Dropped when the task ends. */
    sealedOrder: text(),
    status: text({ enum: statuses }).notNull().default("queued"),
    worker: text(),
    success: boolean(),
    ending: text({ enum: endings }),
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
