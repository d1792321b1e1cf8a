import type { AssetKind } from "@tandem/db";
import type { Right } from "../auth/rights.ts";

interface AssetRoutes {
  /** What its routes call the reference in their path. */
  parameter: "name" | "id";
  /** What a reference may be. */
  reference: string;
  right: Right;
}

/** How the API reaches each kind, under its plural. Pages read this too. */
export const assetKinds: Record<AssetKind, AssetRoutes> = {
  agent: {
    parameter: "name",
    reference: "NAME, or NAME@2 to delete one version.",
    right: "manage agents",
  },
  dataset: {
    parameter: "name",
    reference: "NAME, or NAME@2 or an id to delete one version.",
    right: "manage datasets",
  },
  endpoint: { parameter: "id", reference: "Its id or its name.", right: "manage endpoints" },
  model: {
    parameter: "id",
    reference: "Its name, or an id to delete one version.",
    right: "manage models",
  },
  submission: {
    parameter: "id",
    reference: "Its id. Its re-scorings change with it.",
    right: "manage submissions",
  },
  suite: {
    parameter: "name",
    reference: "An own suite's name, or a hash to delete one version.",
    right: "manage suites",
  },
};
