"use client";

import { PlugZap } from "lucide-react";
import type { ReactNode } from "react";
import { apiClient } from "#ui/api-client.ts";
import { MutationButton } from "#ui/mutation-button.tsx";

export function TestButton({ id, testing }: { id: string; testing: boolean }): ReactNode {
  return (
    <MutationButton
      className="button button-primary"
      disabled={testing}
      change={() => apiClient.endpoints.test.mutate({ id })}
    >
      <PlugZap size={14} />
      Test connection
    </MutationButton>
  );
}
