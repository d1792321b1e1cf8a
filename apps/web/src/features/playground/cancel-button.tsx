"use client";

import type { ReactNode } from "react";
import { apiClient } from "#ui/api-client.ts";
import { Problems } from "#ui/field.tsx";
import { useMutation } from "#ui/use-mutation.ts";

export function CancelButton({ id }: { id: string }): ReactNode {
  const { pending, problems, run } = useMutation();
  const cancel = (): void => run(() => apiClient.tasks.cancel.mutate({ id }));
  return (
    <>
      <Problems problems={problems} />
      <button type="button" className="button" disabled={pending} onClick={cancel}>
        Cancel
      </button>
    </>
  );
}
