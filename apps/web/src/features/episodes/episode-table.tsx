import type { ReactNode } from "react";
import type { Api, ItemOf } from "#server/api/root.ts";
import { withQuery } from "#ui/address.ts";
import { NameLink } from "#ui/links.tsx";
import { type Column, Table } from "#ui/table.tsx";
import { OutcomeBadge } from "./outcome-badge.tsx";

type Episode = ItemOf<Api["episodes"]["list"]>;

export function EpisodeTable({ run, episodes }: { run: string; episodes: Episode[] }): ReactNode {
  const columns: Column<Episode>[] = [
    {
      title: "Instruction",
      className: "w-full min-w-56 max-w-0",
      cell: ({ id, instruction }) => (
        <NameLink
          href={withQuery(`/episodes/${id}`, { run })}
          title={instruction}
          className="block truncate"
        >
          {instruction || "(no instruction)"}
        </NameLink>
      ),
    },
    {
      title: "Outcome",
      cell: ({ outcome, harm }) => <OutcomeBadge outcome={outcome} harm={harm} />,
    },
    { title: "Task", cell: ({ task }) => task },
    { title: "Seed", className: "text-right text-muted", cell: ({ seed }) => seed },
    { title: "Steps", className: "text-right text-muted", cell: ({ stepCount }) => stepCount },
    { title: "Stage", className: "text-muted", cell: ({ stageTitle }) => stageTitle },
  ];
  return <Table name="Episodes" columns={columns} rows={episodes} keyOf={({ id }) => id} />;
}
