import { sum } from "@tandem/core/common";
import type { ReactNode } from "react";
import type { Api, ItemOf } from "#server/api/root.ts";
import { agentAddress, isDots } from "#ui/address.ts";
import { wholeNumber } from "#ui/format.ts";
import { NameLink } from "#ui/links.tsx";
import { dateColumn, textColumn } from "#ui/list/common-columns.tsx";
import type { ListColumn } from "#ui/list/list-column.ts";
import { type ListPlace, WholeList } from "#ui/list/list-table.tsx";

type Agent = ItemOf<Api["agents"]["list"]>;

function modelsOf({ planner, grounder, guidance }: Agent): Agent["planner"][] {
  return [planner, grounder, guidance?.critic].flatMap((model) => model ?? []);
}

function parametersOf(agent: Agent): number | null {
  const counts = modelsOf(agent).map(({ parameterCount }) => parameterCount);
  return counts.every((count) => count !== null) ? sum(counts) : null;
}

const columns: ListColumn<Agent>[] = [
  {
    key: "name",
    title: "Name",
    shown: "always",
    className: "wrap-anywhere min-w-40 whitespace-normal py-1.5",
    value: ({ name }) => name,
    cell: ({ name, version }) => (
      <NameLink href={agentAddress(name, isDots(name) ? version : null)}>{name}</NameLink>
    ),
  },
  {
    key: "version",
    title: "Version",
    className: "text-muted",
    value: ({ version }) => version,
    cell: ({ version }) => `v${version}`,
  },
  {
    ...textColumn("models", "Models", (agent: Agent) =>
      modelsOf(agent)
        .map(({ backend, role }) => `${backend} ${role}`)
        .join(", "),
    ),
    className: "max-w-72 truncate",
  },
  textColumn("target", "Made for", ({ target }) => target),
  {
    key: "parameters",
    title: "Parameters",
    quantity: true,
    value: parametersOf,
    cell(agent) {
      const count = parametersOf(agent);
      return count === null ? "Unknown" : wholeNumber(count);
    },
  },
  {
    ...textColumn(
      "device",
      "Training device",
      ({ planner }: Agent) => planner.device ?? "not trained here",
    ),
    shown: "on request",
  },
  textColumn("submittedBy", "Sent by", ({ submittedBy }) => submittedBy),
  dateColumn("Created", ({ createdAt }) => createdAt),
];

export function AgentTable({ agents, ...place }: ListPlace & { agents: Agent[] }): ReactNode {
  return (
    <WholeList
      {...place}
      name="Agents"
      searches="agents"
      columns={columns}
      rows={agents}
      keyOf={({ id }) => id}
    />
  );
}
