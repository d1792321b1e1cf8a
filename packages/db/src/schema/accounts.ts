import {
  type AnyPgColumn,
  integer,
  json,
  pgTable,
  primaryKey,
  text,
  uuid,
} from "drizzle-orm/pg-core";
import { createdAt, freeText, moment } from "./columns.ts";

/** From the most rights to the fewest. */
export const memberRoles = ["admin", "member", "viewer"] as const;
export type MemberRole = (typeof memberRoles)[number];

/** From the narrowest to the widest. */
export const tokenScopes = ["read", "write", "full"] as const;
export type TokenScope = (typeof tokenScopes)[number];

export const users = pgTable("users", {
  id: uuid().primaryKey().defaultRandom(),
  /** Lower-cased. */
  email: freeText().notNull().unique(),
  name: freeText().notNull(),
  /** Null for someone who signs in only through GitHub or OIDC. */
  passwordHash: text(),
  /** A session counts only while it holds this number, which signing out and a new password raise. */
  sessionEpoch: integer().notNull().default(0),
  role: text({ enum: memberRoles }).notNull(),
  createdAt: createdAt(),
});

const member = () => uuid().references(() => users.id, { onDelete: "cascade" });

/** The token that asked for it, if one did. Whoever holds that token knows this secret too. */
const madeWith = () => uuid().references((): AnyPgColumn => tokens.id, { onDelete: "cascade" });

/** A member's account at GitHub or at an OIDC provider. */
export const identities = pgTable(
  "identities",
  { issuer: text().notNull(), subject: freeText().notNull(), userId: member().notNull() },
  (table) => [primaryKey({ columns: [table.issuer, table.subject] })],
);

/** A link that creates one account. */
export const invitations = pgTable("invitations", {
  id: uuid().primaryKey().defaultRandom(),
  secretHash: text().notNull().unique(),
  role: text({ enum: memberRoles }).notNull(),
  /** Whom it is for. */
  note: freeText(),
  /** Null for the lab itself. Whoever made a link knows it, so it goes when they do. */
  createdBy: member(),
  madeWith: madeWith(),
  createdAt: createdAt(),
  /** Null for the first admin's link, which lasts until the next start. */
  expiresAt: moment(),
});

/** A link that sets one member's password. */
export const passwordResets = pgTable("password_resets", {
  userId: member().primaryKey(),
  secretHash: text().notNull().unique(),
  createdBy: member(),
  madeWith: madeWith(),
  expiresAt: moment().notNull(),
});

export const tokens = pgTable("tokens", {
  id: uuid().primaryKey().defaultRandom(),
  name: freeText().notNull(),
  secretHash: text().notNull().unique(),
  scope: text({ enum: tokenScopes }).notNull().default("full"),
  /** Null for the lab's own, made on the command line. */
  userId: member(),
  madeWith: madeWith(),
  createdAt: createdAt(),
  expiresAt: moment(),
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
