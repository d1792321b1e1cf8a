import { approvals, type Forbidden, type SiteSecrets } from "@tandem/core/environments";
import type { DatasetStatistics, Shard } from "@tandem/core/experiments";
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

export const sites = pgTable("sites", {
  id: uuid().primaryKey().defaultRandom(),
  name: text().notNull().unique(),
  origins: json().$type<string[]>().notNull(),
  disposable: boolean().notNull().default(false),
  forbidden: json().$type<Forbidden>().notNull().default({ controls: [], urls: [] }),
  approval: text({ enum: approvals }).notNull().default("writes"),
  readOnlyUrls: json().$type<string[]>().notNull().default([]),
  signInUrl: text(),
  certificate: text(),
  /** Each as JSON, sealed by the vault. */
  sealedSecrets: json().$type<Partial<Record<keyof SiteSecrets, string>>>().notNull().default({}),
  /** A `SignIn`, sealed by the vault. */
  sealedSignIn: text(),
  signedInAt: moment(),
  /** When a browser last found that this sign-in had expired. */
  signInExpiredAt: moment(),
  createdAt: createdAt(),
});

/** Origins that a site's pages asked for in vain. No path is kept: it may hold a secret. */
export const blockedOrigins = pgTable(
  "blocked_origins",
  {
    siteId: uuid()
      .notNull()
      .references(() => sites.id, { onDelete: "cascade" }),
    origin: text().notNull(),
    requests: integer().notNull(),
    lastAt: moment().notNull().defaultNow(),
  },
  (table) => [primaryKey({ columns: [table.siteId, table.origin] })],
);

/** What members have shown in a live browser. Training gathers a site's into a dataset. */
export const demonstrations = pgTable(
  "demonstrations",
  {
    id: uuid().primaryKey().defaultRandom(),
    siteId: uuid()
      .notNull()
      .references(() => sites.id, { onDelete: "cascade" }),
    /** Shared by the demonstrations that differ only in their values and wording. */
    job: freeText().notNull(),
    instruction: freeText().notNull(),
    startUrl: freeText().notNull(),
    /** Holds its steps, and no others. */
    shard: json().$type<Shard>().notNull(),
    statistics: json().$type<DatasetStatistics>().notNull(),
    recordedBy: freeText().notNull(),
    createdAt: createdAt(),
  },
  (table) => [index().on(table.siteId, table.createdAt)],
);
