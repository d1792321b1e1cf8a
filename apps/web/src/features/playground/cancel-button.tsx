"use client";

import type { ReactNode } from "react";
import { apiClient } from "#ui/api-client.ts";
import { MutationButton } from "#ui/mutation-button.tsx";

export function CancelButton({ id }: { id: string }): ReactNode {
  return (
    <MutationButton change={() => apiClient.tasks.cancel.mutate({ id })}>Cancel</MutationButton>
  );
}
