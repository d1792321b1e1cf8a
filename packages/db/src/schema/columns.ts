import { customType, integer, text, timestamp } from "drizzle-orm/pg-core";

export const moment = () => timestamp({ withTimezone: true });
export const createdAt = () => moment().notNull().defaultNow();

/**
 * Text from outside. PostgreSQL refuses NUL and lone surrogates, so they become U+FFFD. Documents
 * use `json`, not `jsonb`, which keeps such characters whole.
 */
export const freeText = customType<{ data: string }>({
  dataType: () => "text",
  toDriver: (text) => text.toWellFormed().replaceAll("\0", "\ufffd"),
});

/** The part of a run that a row belongs to, such as a sweep's variant. Empty for the run itself. */
export const scope = () => freeText().notNull().default("");

/**
 * Whose work it is: a member's id, or `lab:LABEL` for a token made on the command line. A row of
 * 0.1.0 that could be several people's has `unknown:LABEL`.
 */
export const owner = () => text().notNull().default("unknown:");

/** Who does something. The name is for display: two members, or their tokens, may share one. */
export interface Author {
  owner: string;
  name: string;
}

/** Raised by every edit, so that a writer can say which state it has seen. */
export const revision = () => integer().notNull().default(0);
