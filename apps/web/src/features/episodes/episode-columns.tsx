import type { Api, ItemOf } from "#server/api/root.ts";
import { type Query, withQuery } from "#ui/address.ts";
import { NameLink } from "#ui/links.tsx";
import type { ListColumn } from "#ui/list/list-column.ts";
import { OutcomeBadge } from "./outcome-badge.tsx";

type Episode = ItemOf<Api["episodes"]["list"]>;

/** `kept` goes into the address of each episode. */
export function episodeColumns(kept: Query): ListColumn<Episode>[] {
  return [
    {
      key: "instruction",
      title: "Instruction",
      shown: "always",
      className: "w-full min-w-56 max-w-0",
      cell: ({ id, instruction }) => (
        <NameLink
          href={withQuery(`/episodes/${id}`, kept)}
          title={instruction}
          className="block sm:truncate"
        >
          {instruction || "(no instruction)"}
        </NameLink>
      ),
    },
    {
      key: "outcome",
      title: "Outcome",
      cell: ({ outcome, harm }) => <OutcomeBadge outcome={outcome} harm={harm} />,
    },
    { key: "task", title: "Task", cell: ({ task }) => task },
    {
      key: "seed",
      title: "Seed",
      quantity: true,
      className: "text-muted",
      cell: ({ seed }) => seed,
    },
    {
      key: "stepCount",
      title: "Steps",
      quantity: true,
      className: "text-muted",
      cell: ({ stepCount }) => stepCount,
    },
    { key: "stage", title: "Stage", className: "text-muted", cell: ({ stageTitle }) => stageTitle },
  ];
}
