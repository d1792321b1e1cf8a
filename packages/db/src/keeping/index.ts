// These also run on a database that has not been migrated yet, so they do not use today's schema.
export * from "./ledger.ts";
export * from "./prune.ts";
export * from "./references.ts";
export * from "./session.ts";
export * from "./tables.ts";
