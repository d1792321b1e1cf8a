"use client";

import type { Budget } from "@tandem/core/llm";
import type { ReactNode, SyntheticEvent } from "react";
import { apiClient } from "#ui/api-client.ts";
import { useForm } from "#ui/use-form.tsx";
import { useMutation } from "#ui/use-mutation.ts";

export function BudgetForm({
  id,
  variant,
  budget,
  stopped,
}: {
  id: string;
  /** Without one, it is the run's own budget. */
  variant?: string;
  budget: Budget;
  stopped: boolean;
}): ReactNode {
  const { pending, problems, run } = useMutation();
  const initial = { dollars: String(budget.dollars ?? ""), tokens: String(budget.tokens ?? "") };
  const { number, field, otherProblems } = useForm(initial, problems);

  function save(event: SyntheticEvent): void {
    event.preventDefault();
    run(async () => {
      await apiClient.usage.setBudget.mutate({
        id,
        variant,
        dollars: number("dollars"),
        tokens: number("tokens"),
      });
      if (stopped) await apiClient.experiments.resume.mutate({ id });
    });
  }

  return (
    <form
      onSubmit={save}
      aria-label={variant ? `Budget of ${variant}` : "Budget"}
      className="flex flex-wrap items-end gap-3"
    >
      {field("dollars", "Budget in dollars", {
        type: "number",
        step: "any",
        placeholder: "No limit",
      })}
      {field("tokens", "Budget in tokens", {
        type: "number",
        step: "any",
        placeholder: "No limit",
      })}
      <button type="submit" disabled={pending} className="button">
        {stopped ? "Set and resume" : "Set budget"}
      </button>
      {otherProblems()}
    </form>
  );
}
