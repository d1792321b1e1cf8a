import { json, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import { createdAt, freeText, moment } from "./columns.ts";

export const memberRoles = ["admin", "member", "viewer"] as const;
export type MemberRole = (typeof memberRoles)[number];

export const users = pgTable("users", {
  id: uuid().primaryKey().defaultRandom(),
  /** Lower-cased. */
  email: freeText().notNull().unique(),
  name: freeText().notNull(),
  passwordHash: text().notNull(),
  role: text({ enum: memberRoles }).notNull(),
  createdAt: createdAt(),
});

/** A link that creates one account. The first account's link is an admin's invitation. */
export const invitations = pgTable("invitations", {
  secretHash: text().primaryKey(),
  role: text({ enum: memberRoles }).notNull(),
  createdAt: createdAt(),
});

export const tokens = pgTable("tokens", {
  id: uuid().primaryKey().defaultRandom(),
  name: freeText().notNull(),
  secretHash: text().notNull().unique(),
  role: text({ enum: memberRoles }).notNull(),
  /** Null for a token made on the command line. */
  userId: uuid().references(() => users.id, { onDelete: "cascade" }),
  createdAt: createdAt(),
  lastUsedAt: moment(),
});

/** The answer to a POST that carried an `Idempotency-Key`. */
export const idempotencyKeys = pgTable(
  "idempotency_keys",
  {
    caller: text().notNull(),
    key: freeText().notNull(),
    requestHash: text().notNull(),
    /** Null while the first request is still being answered. */
    response: json(),
    createdAt: createdAt(),
  },
  (table) => [primaryKey({ columns: [table.caller, table.key] })],
);
