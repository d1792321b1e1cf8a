"use client";

import type { Role } from "@tandem/core/agents";
import type { ReactNode, SyntheticEvent } from "react";
import { confirmName } from "#features/names/confirm-name.ts";
import { agentAddress } from "#ui/address.ts";
import { apiClient } from "#ui/api-client.ts";
import { useForm } from "#ui/use-form.tsx";
import { useMutation } from "#ui/use-mutation.ts";

interface Properties {
  /** For each role, the names that can fill it, with their titles. */
  offers: Record<Role, { value: string; label: string }[]>;
  chosen: Partial<Record<Role, string>>;
}

export function AgentForm({ offers, chosen }: Properties): ReactNode {
  const { pending, problems, run } = useMutation();
  const { planner = offers.planner[0]?.value ?? "", grounder = "", critic = "" } = chosen;
  const { values, number, field, otherProblems } = useForm(
    { name: "", planner, grounder, critic, candidates: "3" },
    problems,
  );

  function save(event: SyntheticEvent): void {
    event.preventDefault();
    const request = { ...values, candidates: values.critic ? number("candidates") : undefined };
    run(async () => {
      if (!(await confirmName({ kind: "agent", name: values.name }))) return;
      return agentAddress((await apiClient.assembly.create.mutate(request)).name);
    });
  }

  return (
    <form onSubmit={save} className="card flex max-w-xl flex-col gap-3 p-4">
      {field("name", "Name", { help: "A name that is taken gets its next version." })}
      {field("planner", "Planner", { options: offers.planner })}
      {field("grounder", "Grounder", {
        options: [{ value: "", label: "None: the planner points by itself" }, ...offers.grounder],
      })}
      {field("critic", "Critic", {
        help: "It chooses among the planner's candidates.",
        options: [{ value: "", label: "None" }, ...offers.critic],
      })}
      {values.critic &&
        field("candidates", "Candidates", { type: "number", step: "any", placeholder: "3" })}
      {otherProblems()}
      <button type="submit" disabled={pending} className="button button-primary self-start">
        Make agent
      </button>
    </form>
  );
}
