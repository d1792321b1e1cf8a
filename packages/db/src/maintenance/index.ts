export {
  type Connection,
  holdBlobs,
  inSnapshot,
  isRefusal,
  locks,
  serverVersion,
  withConnection,
} from "./connection.ts";
export {
  applyMigrations,
  knownMigrations,
  migrationsIn,
  pendingAfter,
  requireQueueTables,
  SchemaError,
} from "./migrations.ts";
export { type BlobTally, type PruneOptions, pruneBlobs } from "./prune.ts";
export {
  type DatabaseTable,
  listTables,
  loadTables,
  readRows,
  readSequences,
  writeRows,
  writeSequences,
} from "./tables.ts";
