import { backends, type Guidance, modelRoles, type Needs } from "@tandem/core/agents";
import {
  type AnyPgColumn,
  boolean,
  integer,
  json,
  pgTable,
  text,
  unique,
  uuid,
} from "drizzle-orm/pg-core";
import { createdAt } from "./columns.ts";
import { datasetReference } from "./datasets.ts";
import { experiments } from "./experiments.ts";
import { stages } from "./stages.ts";

/** All that a model and its ancestors were trained on. */
export interface Exposure {
  tasks: string[];
  splits: { dataset: string; split: string }[];
}

export const models = pgTable("models", {
  id: text().primaryKey(),
  role: text({ enum: modelRoles }).notNull(),
  backend: text({ enum: backends }).notNull(),
  /** Set on a model that was registered rather than trained here. A name means its newest model. */
  name: text(),
  // Its `ModelTraits`, which have no defaults.
  needs: json().$type<Needs>().notNull(),
  pretrained: boolean().notNull(),
  external: boolean().notNull(),
  finishes: boolean().notNull(),
  points: boolean().notNull(),
  repeats: boolean().notNull(),
  training: text({ enum: ["full", "lora", "none"] }).notNull(),
  /** What its backend must know besides the weights, in a shape that the backend parses. */
  source: json(),
  /** The blob of its ONNX file or adapter. Null for an endpoint or a base model. */
  weights: text(),
  /** Those that training changes. Null for an endpoint. */
  parameterCount: integer(),
  /** Where it was trained. Null for an untrained model. */
  device: text(),
  parentId: text().references((): AnyPgColumn => models.id),
  datasetId: datasetReference(),
  exposure: json().$type<Exposure>().notNull(),
  stageKey: text().references(() => stages.key, { onDelete: "set null" }),
  createdAt: createdAt(),
});

export const agents = pgTable(
  "agents",
  {
    id: uuid().primaryKey().defaultRandom(),
    name: text().notNull(),
    version: integer().notNull(),
    plannerId: text()
      .notNull()
      .references(() => models.id),
    grounderId: text().references(() => models.id),
    guidance: json().$type<Guidance>(),
    avoidRepeats: boolean().notNull(),
    experimentId: uuid().references(() => experiments.id, { onDelete: "set null" }),
    /** When its run was submitted. A name means the version that was asked for last. */
    requestedAt: createdAt(),
    createdAt: createdAt(),
  },
  (table) => [unique().on(table.name, table.version), unique().on(table.experimentId, table.name)],
);
