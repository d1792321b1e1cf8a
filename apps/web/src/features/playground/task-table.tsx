import Link from "next/link";
import type { ReactNode } from "react";
import type { Api, ItemOf } from "#server/api/root.ts";
import { agentAddress } from "#ui/address.ts";
import { TextLink } from "#ui/links.tsx";
import { Moment } from "#ui/moment.tsx";
import { type Column, Table } from "#ui/table.tsx";
import { TaskBadge } from "./task-badge.tsx";

type Task = ItemOf<Api["tasks"]["list"]>;

const columns: Column<Task>[] = [
  {
    title: "Instruction",
    className: "w-full max-w-0 min-w-48 truncate",
    cell: ({ id, instruction }) => (
      <Link href={`/playground/${id}`} className="font-medium hover:text-accent">
        {instruction}
      </Link>
    ),
  },
  { title: "Outcome", cell: (task) => <TaskBadge task={task} /> },
  { title: "Start URL", className: "max-w-64 truncate text-muted", cell: ({ url }) => url },
  {
    title: "Agent",
    cell: ({ agent, agentVersion }) => (
      <TextLink href={agentAddress(agent, agentVersion)}>{agent}</TextLink>
    ),
  },
  { title: "Sent by", className: "text-muted", cell: ({ submittedBy }) => submittedBy },
  { title: "When", className: "text-muted", cell: ({ createdAt }) => <Moment at={createdAt} /> },
];

export function TaskTable({ tasks }: { tasks: readonly Task[] }): ReactNode {
  return <Table name="Tasks" columns={columns} rows={tasks} keyOf={({ id }) => id} />;
}
