import { sum } from "@tandem/core/common";
import type { ReactNode } from "react";
import type { Api, ItemOf } from "#server/api/root.ts";
import { agentAddress, isDots } from "#ui/address.ts";
import { wholeNumber } from "#ui/format.ts";
import { NameLink } from "#ui/links.tsx";
import { Moment } from "#ui/moment.tsx";
import { type Column, Table } from "#ui/table.tsx";

type Agent = ItemOf<Api["agents"]["list"]>;

function modelsOf({ planner, grounder, guidance }: Agent): Agent["planner"][] {
  return [planner, grounder, guidance?.critic].flatMap((model) => model ?? []);
}

const columns: Column<Agent>[] = [
  {
    title: "Name",
    cell: ({ name, version }) => (
      <NameLink href={agentAddress(name, isDots(name) ? version : null)}>{name}</NameLink>
    ),
  },
  { title: "Version", className: "text-muted", cell: ({ version }) => `v${version}` },
  {
    title: "Models",
    cell: (agent) =>
      modelsOf(agent)
        .map(({ backend, role }) => `${backend} ${role}`)
        .join(", "),
  },
  {
    title: "Parameters",
    className: "text-right",
    cell(agent) {
      const counts = modelsOf(agent).map(({ parameterCount }) => parameterCount);
      return counts.every((count) => count !== null) ? wholeNumber(sum(counts)) : "Unknown";
    },
  },
  {
    title: "Training device",
    className: "text-muted",
    cell: ({ planner }) => planner.device ?? "not trained here",
  },
  {
    title: "Created",
    className: "text-right text-muted",
    cell: ({ createdAt }) => <Moment at={createdAt} />,
  },
];

export function AgentTable({ agents }: { agents: Agent[] }): ReactNode {
  return <Table name="Agents" columns={columns} rows={agents} />;
}
