import { customType, timestamp } from "drizzle-orm/pg-core";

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
