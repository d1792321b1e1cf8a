"use client";

import type { ReactNode } from "react";
import { apiClient } from "#ui/api-client.ts";
import { Problems } from "#ui/field.tsx";
import { RowButton } from "#ui/row-button.tsx";
import { useMutation } from "#ui/use-mutation.ts";

interface Properties {
  id: string;
  name: string;
}

export function RemoveFigure({ id, name }: Properties): ReactNode {
  const mutation = useMutation();
  return (
    <>
      <RowButton
        label="Remove"
        subject={name}
        question={`Remove the figure of “${name}” from this board?`}
        mutation={mutation}
        change={() => apiClient.leaderboards.removeFigure.mutate({ id })}
      />
      <Problems problems={mutation.problems} />
    </>
  );
}

export function RevokeLink({ id, name }: Properties): ReactNode {
  const mutation = useMutation();
  return (
    <>
      <RowButton
        label="Revoke"
        subject={`a link to ${name}`}
        question={`Revoke this link to “${name}”? It stops working at once.`}
        mutation={mutation}
        change={() => apiClient.shares.revoke.mutate({ id })}
      />
      <Problems problems={mutation.problems} />
    </>
  );
}
