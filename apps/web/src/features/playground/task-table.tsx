import { taskStatuses } from "@tandem/core/serving";
import { type Page, taskSortKeys } from "@tandem/db";
import Link from "next/link";
import type { ReactNode } from "react";
import type { Api, ItemOf } from "#server/api/root.ts";
import { agentAddress } from "#ui/address.ts";
import { Filter } from "#ui/filter.tsx";
import { label } from "#ui/format.ts";
import { TextLink } from "#ui/links.tsx";
import { dateColumn, textColumn } from "#ui/list/common-columns.tsx";
import type { ListColumn } from "#ui/list/list-column.ts";
import { type ListPlace, ListTable } from "#ui/list/list-table.tsx";
import { TaskBadge } from "./task-badge.tsx";

type Task = ItemOf<Api["tasks"]["list"]>;

const columns: ListColumn<Task>[] = [
  {
    key: "instruction",
    shown: "always",
    title: "Instruction",
    className: "w-full max-w-0 min-w-48 truncate",
    cell: ({ id, instruction }) => (
      <Link href={`/playground/${id}`} className="font-medium hover:text-accent">
        {instruction}
      </Link>
    ),
  },
  { key: "outcome", title: "Outcome", cell: (task) => <TaskBadge task={task} /> },
  textColumn("site", "Site", ({ site }) => site),
  { ...textColumn("url", "Start URL", ({ url }: Task) => url), shown: "on request" },
  {
    key: "agent",
    title: "Agent",
    cell: ({ agent, agentVersion }) => (
      <TextLink href={agentAddress(agent, agentVersion)}>{agent}</TextLink>
    ),
  },
  textColumn("submittedBy", "Sent by", ({ submittedBy }) => submittedBy),
  dateColumn("When", ({ createdAt }) => createdAt),
];

export function TaskTable({ tasks, ...place }: ListPlace & { tasks: Page<Task> }): ReactNode {
  const statuses = taskStatuses.map((value) => ({ value, label: label(value) }));
  return (
    <ListTable
      {...place}
      name="Tasks"
      searches="tasks"
      filters={<Filter name="status" label="Status" options={statuses} />}
      columns={columns}
      page={tasks}
      sortKeys={taskSortKeys}
      keyOf={({ id }) => id}
    />
  );
}
