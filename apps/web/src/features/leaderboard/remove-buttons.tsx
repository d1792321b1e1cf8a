"use client";

import type { ReactNode } from "react";
import { apiClient } from "#ui/api-client.ts";
import { MutationButton } from "#ui/mutation-button.tsx";

interface Properties {
  id: string;
  name: string;
}

export function RemoveFigure({ id, name }: Properties): ReactNode {
  return (
    <MutationButton
      className="button h-6 px-2 text-xs"
      aria-label={`Remove: ${name}`}
      question={`Remove the figure of “${name}” from this board?`}
      change={() => apiClient.leaderboards.removeFigure.mutate({ id })}
    >
      Remove
    </MutationButton>
  );
}

export function RevokeLink({ id, name }: Properties): ReactNode {
  return (
    <MutationButton
      className="button h-6 px-2 text-xs"
      aria-label={`Revoke: a link to ${name}`}
      question={`Revoke this link to “${name}”? It stops working at once.`}
      change={() => apiClient.shares.revoke.mutate({ id })}
    >
      Revoke
    </MutationButton>
  );
}
