import type { Label, Rule } from "@tandem/core/agents";
import { boolean, index, json, pgTable, text, uuid } from "drizzle-orm/pg-core";
import { createdAt, freeText, moment, owner, revision } from "./columns.ts";
import { datasetReference } from "./datasets.ts";
import { experiments } from "./experiments.ts";

export const rules = pgTable("rules", {
  id: uuid().primaryKey().defaultRandom(),
  rule: json().$type<Rule>().notNull(),
  /** A member's or a token's name. */
  editedBy: freeText().notNull(),
  /** Of its last edit. */
  owner: owner(),
  revision: revision(),
  createdAt: createdAt(),
});

/** The suggested rules that the team does not want. */
export const dismissedSuggestions = pgTable("dismissed_suggestions", {
  /** A hash of the rule, so that it stays dismissed whatever episodes come to support it. */
  id: text().primaryKey(),
  /** A member's or a token's name. */
  dismissedBy: freeText().notNull(),
  createdAt: createdAt(),
});

/** A case's answer, or with nulls, the lack of one. */
export interface ReviewAnswer {
  settledAs: boolean | null;
  settledBy: string | null;
  settledAt: string | null;
  owner: string;
}

/** An action on which a critic and a judge disagreed, for a team member to settle. */
export const reviews = pgTable(
  "reviews",
  {
    /** A hash of dataset, step and action, so that a case is asked once. */
    id: text().primaryKey(),
    datasetId: datasetReference().notNull(),
    /** The run that first raised it. */
    experimentId: uuid().references(() => experiments.id, { onDelete: "set null" }),
    /** The judge's label, with the critique that it contradicts. */
    label: json().$type<Label>().notNull(),
    /** The blob of what the agent saw: an `Observation`. */
    observation: text().notNull(),
    /** Whether the action is right, by a team member's word. Null until it is settled. */
    settledAs: boolean(),
    settledBy: freeText(),
    settledAt: moment(),
    /** Of its answer. */
    owner: owner(),
    revision: revision(),
    /** What each change replaced, oldest first, for undoing it. */
    earlier: json().$type<ReviewAnswer[]>().notNull().default([]),
    createdAt: createdAt(),
  },
  (table) => [index().on(table.datasetId), index().on(table.createdAt, table.id)],
);
