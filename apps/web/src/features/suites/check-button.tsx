"use client";

import type { ReactNode } from "react";
import { apiClient } from "#ui/api-client.ts";
import { MutationButton } from "#ui/mutation-button.tsx";

export function CheckButton({ suite, running }: { suite: string; running: boolean }): ReactNode {
  return (
    <MutationButton
      disabled={running}
      change={() => apiClient.suites.check.mutate({ name: suite })}
    >
      {running ? "Checking…" : "Check"}
    </MutationButton>
  );
}
