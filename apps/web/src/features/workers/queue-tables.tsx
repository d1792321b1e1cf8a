import Link from "next/link";
import type { ReactNode } from "react";
import type { Answer, Api } from "#server/api/root.ts";
import { Badge } from "#ui/badge.tsx";
import { Moment } from "#ui/moment.tsx";
import { type Column, Table } from "#ui/table.tsx";

type Queue = Answer<Api["queue"]["get"]>;
type Worker = Queue["workers"][number];
type Run = Queue["runs"][number];

const gpuName = ({ name, mebibytes }: Worker["gpus"][number]): string =>
  mebibytes === null ? name : `${name} (${Math.round(mebibytes / 1024)} GiB)`;

const workerColumns: Column<Worker>[] = [
  { title: "Host", cell: ({ host }) => <span className="font-medium">{host}</span> },
  { title: "Busy runners", cell: ({ busy, runners }) => `${busy.runners} of ${runners}` },
  {
    title: "Busy GPUs",
    cell: ({ busy, gpus }) => (gpus.length > 0 ? `${busy.gpus} of ${gpus.length}` : "It has none"),
  },
  {
    title: "Devices",
    cell: ({ gpus }) => [...new Set(gpus.map(gpuName))].join(", ") || "CPU",
  },
  { title: "Last seen", cell: ({ seenAt }) => <Moment at={seenAt} />, className: "text-right" },
];

const runColumns: Column<Run>[] = [
  {
    title: "Run",
    cell: ({ id, name }) => (
      <Link href={`/experiments/${id}`} className="link font-medium">
        {name}
      </Link>
    ),
  },
  { title: "Running jobs", cell: ({ runningJobs }) => runningJobs, className: "text-right" },
  { title: "Waiting jobs", cell: ({ waitingJobs }) => waitingJobs, className: "text-right" },
  {
    title: "State",
    className: "w-full min-w-64 whitespace-normal",
    cell: ({ waitingBecause, stage }) => (
      <span className="flex items-center gap-2 py-1.5">
        <Badge tone={waitingBecause ? "warn" : "accent"}>
          {waitingBecause ? "Waiting" : "Running"}
        </Badge>
        {waitingBecause ?? stage}
      </span>
    ),
  },
  { title: "Launched", cell: ({ createdAt }) => <Moment at={createdAt} /> },
];

export function WorkerTable({ workers }: Pick<Queue, "workers">): ReactNode {
  return (
    <Table stacked name="Workers" columns={workerColumns} rows={workers} keyOf={({ id }) => id} />
  );
}

export function QueueTable({ runs }: Pick<Queue, "runs">): ReactNode {
  return (
    <Table stacked name="Unfinished runs" columns={runColumns} rows={runs} keyOf={({ id }) => id} />
  );
}
