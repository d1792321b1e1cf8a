"use client";

import { PlugZap } from "lucide-react";
import type { ReactNode } from "react";
import { apiClient } from "#ui/api-client.ts";
import { Problems } from "#ui/field.tsx";
import { useMutation } from "#ui/use-mutation.ts";

export function TestButton({ id, testing }: { id: string; testing: boolean }): ReactNode {
  const { pending, problems, run } = useMutation();
  return (
    <>
      <Problems problems={problems} />
      <button
        type="button"
        className="button button-primary"
        disabled={pending || testing}
        onClick={() => run(() => apiClient.endpoints.test.mutate({ id }))}
      >
        <PlugZap size={14} />
        Test connection
      </button>
    </>
  );
}
