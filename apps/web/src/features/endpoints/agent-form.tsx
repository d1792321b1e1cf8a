"use client";

import type { Role } from "@tandem/core/agents";
import type { ReactNode, SyntheticEvent } from "react";
import { confirmName } from "#features/names/confirm-name.ts";
import { agentAddress } from "#ui/address.ts";
import { apiClient } from "#ui/api-client.ts";
import { Problems, problemsBesides } from "#ui/field.tsx";
import { useMutation } from "#ui/use-mutation.ts";
import { useBlanks } from "./use-blanks.tsx";

interface Properties {
  /** For each role, the names that can fill it, with their titles. */
  offers: Record<Role, Record<string, string>>;
  chosen: Partial<Record<Role, string>>;
}

export function AgentForm({ offers, chosen }: Properties): ReactNode {
  const { pending, problems, run } = useMutation();
  const { planner = Object.keys(offers.planner)[0] ?? "", grounder = "", critic = "" } = chosen;
  const { values, number, field } = useBlanks(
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
      {field("name", { label: "Name", help: "A name that is taken gets its next version." })}
      {field("planner", { label: "Planner", options: offers.planner })}
      {field("grounder", {
        label: "Grounder",
        options: { "": "None: the planner points by itself", ...offers.grounder },
      })}
      {field("critic", {
        label: "Critic",
        help: "It chooses among the planner's candidates.",
        options: { "": "None", ...offers.critic },
      })}
      {values.critic &&
        field("candidates", { label: "Candidates", type: "number", placeholder: "3" })}
      <Problems problems={problemsBesides(problems, Object.keys(values))} />
      <button type="submit" disabled={pending} className="button button-primary self-start">
        Make agent
      </button>
    </form>
  );
}
