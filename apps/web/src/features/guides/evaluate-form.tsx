"use client";

import type { ReactNode } from "react";
import { confirmName } from "#features/names/confirm-name.ts";
import { apiClient } from "#ui/api-client.ts";
import { useForm } from "#ui/use-form.tsx";
import { useMutation } from "#ui/use-mutation.ts";
import { evaluationExperiment, launch } from "./experiments.ts";

const USUAL_TOKENS = 2_000_000;

export interface Benchmark {
  label: string;
  settings: { suite: string } | { dataset: string };
}

export interface Candidate {
  name: string;
  /** A model that no agent has been made of yet. */
  needsAgent: boolean;
  callsEndpoint: boolean;
}

interface Properties {
  candidate: Candidate;
  benchmarks: Benchmark[];
}

export function EvaluateForm({ candidate, benchmarks }: Properties): ReactNode {
  const { name, needsAgent, callsEndpoint } = candidate;
  const { pending, problems, onSubmit } = useMutation();
  const start = { benchmark: benchmarks[0]?.label ?? "", tokens: String(USUAL_TOKENS) };
  const { values, number, field, otherProblems } = useForm(start, problems);
  const evaluate = onSubmit(async () => {
    const benchmark = benchmarks.find(({ label }) => label === values.benchmark);
    if (!benchmark) return undefined;
    if (needsAgent) {
      if (!(await confirmName({ kind: "agent", name }))) return undefined;
      await apiClient.assembly.create.mutate({ name, planner: name });
    }
    const tokens = callsEndpoint ? number("tokens") : undefined;
    return launch(evaluationExperiment(name, benchmark.settings, tokens));
  });
  return (
    <form onSubmit={evaluate} className="flex flex-col gap-3">
      {field("benchmark", "Benchmark", {
        help: "A suite is played in a browser. A dataset's recorded steps are predicted.",
        options: benchmarks.map(({ label }) => label),
      })}
      {callsEndpoint &&
        field("tokens", "Budget in tokens", {
          path: "budget.tokens",
          help: "The run stops when it has spent this, and you can resume it.",
          type: "number",
          placeholder: "No limit",
        })}
      {otherProblems()}
      <button type="submit" disabled={pending} className="button button-primary self-start">
        Evaluate
      </button>
    </form>
  );
}
