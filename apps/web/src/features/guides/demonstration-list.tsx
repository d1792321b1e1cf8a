"use client";

import { groupBy } from "@tandem/core/common";
import type { ReactNode } from "react";
import type { Api, ItemOf } from "#server/api/root.ts";
import { apiClient } from "#ui/api-client.ts";
import { Badge } from "#ui/badge.tsx";
import { EmptyState } from "#ui/empty-state.tsx";
import { Problems } from "#ui/field.tsx";
import { counted } from "#ui/format.ts";
import { Moment } from "#ui/moment.tsx";
import { RowButton } from "#ui/row-button.tsx";
import { useMutation } from "#ui/use-mutation.ts";
import { DEMONSTRATIONS_A_JOB } from "./ways.ts";

type Demonstration = ItemOf<Api["demonstrations"]["list"]>;

export function DemonstrationList({
  demonstrations,
}: {
  demonstrations: Demonstration[];
}): ReactNode {
  const mutation = useMutation();
  if (demonstrations.length === 0) {
    return (
      <EmptyState title="No demonstrations yet">
        Open the browser, write what you would ask an agent for, and start recording.
      </EmptyState>
    );
  }
  return (
    <>
      <Problems problems={mutation.problems} />
      {[...groupBy(demonstrations, ({ job }) => job)].map(([job, shown]) => (
        <div key={job} className="card overflow-hidden">
          <div className="flex flex-wrap items-center gap-2 bg-panel px-3 py-2">
            <h3 className="wrap-anywhere font-medium">{job}</h3>
            {shown.length < DEMONSTRATIONS_A_JOB ? (
              <Badge tone="warn">
                {shown.length} of about {DEMONSTRATIONS_A_JOB}
              </Badge>
            ) : (
              <Badge tone="good">Shown {shown.length} times</Badge>
            )}
          </div>
          <ul aria-label={job}>
            {shown.map(({ id, instruction, steps, recordedBy, createdAt }) => (
              <li
                key={id}
                className="flex flex-wrap items-center gap-x-3 border-line border-t px-3 py-1.5"
              >
                <span className="wrap-anywhere mr-auto max-sm:w-full">{instruction}</span>
                <span className="text-muted text-xs max-sm:mr-auto">
                  {counted(steps, "step")} · {recordedBy} · <Moment at={createdAt} />
                </span>
                <RowButton
                  label="Delete"
                  subject={instruction}
                  question={`Delete “${instruction}”? Datasets that were made with it keep it.`}
                  mutation={mutation}
                  change={() => apiClient.demonstrations.delete.mutate({ id })}
                />
              </li>
            ))}
          </ul>
        </div>
      ))}
    </>
  );
}
