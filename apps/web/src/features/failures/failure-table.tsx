import type { ReactNode } from "react";
import { RawOutput } from "#features/episodes/raw-output.tsx";
import { itemAddress } from "#features/results/item-address.ts";
import { actionText } from "#features/screens/action-text.ts";
import type { Failure } from "#server/runs/failures.ts";
import { withQuery } from "#ui/address.ts";
import { NameLink, TextLink } from "#ui/links.tsx";
import { type Column, Table } from "#ui/table.tsx";
import { causeName } from "./cause-names.ts";
import { besideAddress } from "./diagnosis.tsx";

interface Properties {
  result: Parameters<typeof itemAddress>[0];
  failures: Failure[];
}

function Prediction({ action, output, error }: Failure): ReactNode {
  const reading = action ? actionText(action) : error;
  if (output === undefined) return reading;
  return (
    <details className="py-1.5">
      <summary className="wrap-anywhere cursor-pointer">{reading ?? "No action"}</summary>
      <RawOutput author="model" written={{ output }} />
    </details>
  );
}

export function FailureTable({ result, failures }: Properties): ReactNode {
  const live = result.board.kind === "suite";
  function addressOf({ episode, step, cluster, id }: Failure): string {
    if (episode === null) return itemAddress(result, cluster, id);
    const query = { run: result.experimentId, step: step === null ? undefined : String(step + 1) };
    return withQuery(`/episodes/${episode}`, query);
  }
  const shared: Column<Failure>[] = [
    {
      title: live ? "Instruction" : "Episode",
      className: live ? "w-full min-w-56 max-w-0" : "max-w-96",
      cell: (failure) => (
        <NameLink
          href={addressOf(failure)}
          title={failure.instruction ?? failure.cluster}
          className="block truncate"
        >
          {failure.instruction || failure.cluster}
        </NameLink>
      ),
    },
    { title: "Cause", cell: ({ cause }) => causeName(cause) },
  ];
  const figure = "text-right text-muted";
  const own: Column<Failure>[] = live
    ? [
        {
          title: "At step",
          className: figure,
          cell: ({ step }) => (step === null ? "–" : step + 1),
        },
        { title: "Task", cell: ({ cluster }) => cluster },
        { title: "Seed", className: figure, cell: ({ id }) => id },
        {
          title: "Solved episode",
          className: figure,
          cell: ({ episode, reference }) =>
            episode && reference ? (
              <TextLink href={besideAddress(episode, reference)}>Side by side</TextLink>
            ) : (
              "None"
            ),
        },
      ]
    : [
        { title: "Index", className: figure, cell: ({ id }) => id },
        {
          title: "Predicted",
          className: "w-full min-w-64 whitespace-normal",
          cell: Prediction,
        },
      ];
  return (
    <Table
      name="Failures"
      columns={[...shared, ...own]}
      rows={failures}
      keyOf={({ cluster, id }) => `${cluster} ${id}`}
    />
  );
}
