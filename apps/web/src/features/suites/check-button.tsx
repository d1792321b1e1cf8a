"use client";

import type { ReactNode } from "react";
import { apiClient } from "#ui/api-client.ts";
import { Problems } from "#ui/field.tsx";
import { useMutation } from "#ui/use-mutation.ts";

export function CheckButton({ suite, running }: { suite: string; running: boolean }): ReactNode {
  const { pending, problems, run } = useMutation();
  return (
    <>
      <Problems problems={problems} />
      <button
        type="button"
        className="button"
        disabled={pending || running}
        onClick={() => run(() => apiClient.suites.check.mutate({ name: suite }))}
      >
        {running ? "Checking…" : "Check"}
      </button>
    </>
  );
}
