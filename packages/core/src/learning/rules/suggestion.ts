import { z } from "zod";
import type { Case, Findings } from "./findings.ts";
import { jobOf } from "./scope.ts";

const MOST_EXAMPLES = 3;

const examples = z.array(
  z.object({ episode: z.string(), seed: z.int(), step: z.int().describe("From 0.") }),
);

export const ruleEvidenceSchema = z.object({
  jobs: z.array(z.string()).describe("Those whose episodes support the rule."),
  successes: z.int().describe("The successful episodes that it was tried on. None breaks it."),
  waited: z.int().describe("Those that used `target` once it was allowed. 0 for `never`."),
  failures: z.int().describe("The failed episodes that it was tried on."),
  broke: z.int().describe("Those that break it. For `never`, each of them did harm."),
  waitedExamples: examples,
  brokeExamples: examples,
});
export type RuleEvidence = z.infer<typeof ruleEvidenceSchema>;

export interface RuleSuggestion extends Pick<Findings, "rule" | "tasks"> {
  evidence: RuleEvidence;
}

const examplesOf = (cases: readonly Case[]): z.infer<typeof examples> =>
  cases
    .slice(0, MOST_EXAMPLES)
    .map(({ episode: { id, seed }, step }) => ({ episode: id, seed, step }));

export function suggestionOf(findings: Findings): RuleSuggestion {
  const { rule, tasks, successes, failures, waited, broke } = findings;
  const jobs = new Set([...waited, ...broke].map(({ episode }) => jobOf(episode.task)));
  const evidence = {
    jobs: [...jobs].sort(),
    successes: successes.length,
    waited: waited.length,
    failures: failures.length,
    broke: broke.length,
    waitedExamples: examplesOf(waited),
    brokeExamples: examplesOf(broke),
  };
  return { rule, tasks, evidence };
}
