import { type Action, actionValue } from "@tandem/core/gui";
import type { ReactNode } from "react";
import { RawOutput } from "#features/episodes/raw-output.tsx";
import { itemAddress } from "#features/results/item-address.ts";
import { actionText } from "#features/screens/action-text.ts";
import { type Failure, failureSortKeys } from "#server/runs/failures.ts";
import { withQuery } from "#ui/address.ts";
import { quoted } from "#ui/format.ts";
import { NameLink, TextLink } from "#ui/links.tsx";
import type { ListColumn } from "#ui/list/list-column.ts";
import { type ListPlace, ListTable } from "#ui/list/list-table.tsx";
import { causeName } from "./cause-names.ts";
import { besideAddress } from "./diagnosis.tsx";

interface Properties extends ListPlace {
  result: Parameters<typeof itemAddress>[0];
  page: { items: Failure[]; nextCursor: string | null };
}

/** Such as `click on button "Save"`. The point is given where it alone tells a miss from a hit. */
function inWords(action: Action, target: string | null, rival: string | null): string {
  if (!target) return actionText(action);
  if (target === rival) return `${actionText(action)} (${target})`;
  return [action.type, quoted(actionValue(action)), "on", target].filter(Boolean).join(" ");
}

function Taken(failure: Failure): ReactNode {
  const { action, target, expectedTarget, output, error, episode, step } = failure;
  const reading = action ? inWords(action, target, expectedTarget) : error;
  if (action && episode && step === null) return `Last: ${reading}`;
  if (output === undefined) return reading ?? "–";
  return (
    <details>
      <summary className="cursor-pointer">{reading ?? "No action"}</summary>
      <RawOutput author="model" written={{ output }} />
    </details>
  );
}

function Expected(failure: Failure): ReactNode {
  const { expected, expectedTarget, target, episode, reference, reason } = failure;
  const unknown = episode ? "Unknown: no episode has solved it" : "Open it to see";
  return (
    <>
      {expected && <div>{inWords(expected, expectedTarget, target)}</div>}
      <div className="text-muted">{reason ?? (!expected && !reference && unknown)}</div>
      {episode && reference && (
        <TextLink className="text-muted text-xs" href={besideAddress(episode, reference)}>
          Side by side
        </TextLink>
      )}
    </>
  );
}

export function FailureTable({ result, ...list }: Properties): ReactNode {
  const live = result.board.kind === "suite";
  function addressOf({ episode, step, cluster, id }: Failure): string {
    if (episode === null) return itemAddress(result, cluster, id);
    const query = {
      run: result.experimentId,
      outcome: "failure",
      step: step === null ? undefined : String(step + 1),
    };
    return withQuery(`/episodes/${episode}`, query);
  }
  const wrapped = "wrap-anywhere whitespace-normal py-1.5 [td]:align-top";
  const columns: ListColumn<Failure>[] = [
    {
      key: "instruction",
      shown: "always",
      title: "Instruction",
      className: `w-1/3 ${wrapped}`,
      cell: (failure) => (
        <NameLink href={addressOf(failure)} className="line-clamp-3">
          {failure.instruction || failure.cluster}
        </NameLink>
      ),
    },
    {
      key: "cluster",
      title: live ? "Task" : "Episode",
      className: `w-1/6 ${wrapped}`,
      cell: ({ cluster, id }) => (
        <>
          {cluster}
          <div className="text-muted text-xs">
            {live ? "seed" : "index"} {id}
          </div>
        </>
      ),
    },
    {
      key: "cause",
      title: "Cause",
      className: "py-1.5 [td]:align-top",
      cell: ({ cause, step }) => (
        <>
          {causeName(cause)}
          {step !== null && <div className="text-muted text-xs">at step {step + 1}</div>}
        </>
      ),
    },
    {
      key: "action",
      title: live ? "It did" : "Predicted",
      className: `w-1/5 ${wrapped}`,
      cell: Taken,
    },
    { key: "expected", title: "Expected", className: `w-1/5 ${wrapped}`, cell: Expected },
  ];
  return (
    <ListTable
      {...list}
      name="Failures"
      columns={columns}
      sortKeys={failureSortKeys}
      keyOf={({ cluster, id }) => `${cluster} ${id}`}
    />
  );
}
