import { formatDollars } from "@tandem/core/llm";
import type { Board, Declaration, Origin, Sight } from "@tandem/core/scoring";
import type { SharedEntry } from "#server/leaderboards/schemas.ts";

export type Conditions = Pick<SharedEntry, keyof Declaration | "declared">;

export const originNames: Record<Origin, string> = {
  lab: "run here",
  submitted: "submitted",
  outside: "outside agent",
};

const sightNames: Record<Sight, string> = { pixels: "screenshots", elements: "page elements" };

const threeDigits = (value: number): string =>
  value.toLocaleString("en-US", { maximumSignificantDigits: 3 });

export function latency(seconds: number): string {
  return seconds < 1 ? `${threeDigits(seconds * 1000)} ms` : `${threeDigits(seconds)} s`;
}

export function training(trainedOnThese: boolean | null, { kind }: Board): string | null {
  if (trainedOnThese === null) return null;
  return `${trainedOnThese ? "trained" : "not trained"} on ${kind === "suite" ? "these tasks" : "this data"}`;
}

interface Fact {
  key: keyof Declaration;
  title: string;
  /** Null when it is unknown. */
  textOf(entry: Conditions, board: Board): string | null;
}

/** What a reader must know of an entry besides its score. */
export const facts: readonly Fact[] = [
  {
    key: "saw",
    title: "It sees",
    textOf: ({ saw }) => saw?.map((sight) => sightNames[sight]).join(", ") ?? null,
  },
  {
    key: "trainedOnThese",
    title: "Training",
    textOf: ({ trainedOnThese }, board) => training(trainedOnThese, board),
  },
  {
    key: "cost",
    title: "Cost",
    textOf: ({ cost }) => (cost === null ? null : cost === 0 ? "no fees" : formatDollars(cost)),
  },
  {
    key: "secondsPerStep",
    title: "Time a step",
    textOf: ({ secondsPerStep }) => (secondsPerStep === null ? null : latency(secondsPerStep)),
  },
];

/** Each fact's text by its title, for a list. */
export function describeFacts(entry: Conditions, board: Board): Record<string, string> {
  const described = facts.map(({ key, title, textOf }) => {
    const text = textOf(entry, board) ?? "unknown";
    return [title, key in entry.declared ? `${text} (self-reported)` : text];
  });
  return Object.fromEntries(described);
}
