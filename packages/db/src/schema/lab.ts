import { boolean, pgTable, text, uuid } from "drizzle-orm/pg-core";

/** One row: what `tandem start` last ran with, which every worker must match. */
export const lab = pgTable("lab", {
  only: boolean().primaryKey().default(true),
  id: uuid().notNull().defaultRandom(),
  /** Tandem's. It and the rest are null until the first start. */
  version: text(),
  /** Tells encryption keys apart, and does not give one away. */
  keyFingerprint: text(),
  /** Where the blobs are, for messages. */
  blobs: text(),
  /** Redis's address without its password, or null for PostgreSQL. */
  redis: text(),
});
