"use client";

import type { ReactNode } from "react";
import { apiClient } from "#ui/api-client.ts";
import { Problems } from "#ui/field.tsx";
import { useMutation } from "#ui/use-mutation.ts";

export function RevokeButton({ id, name }: { id: string; name: string }): ReactNode {
  const { pending, problems, run } = useMutation();
  function revoke(): void {
    if (confirm(`Revoke “${name}”? Whatever uses it loses access at once.`)) {
      run(() => apiClient.tokens.revoke.mutate({ id }));
    }
  }
  return (
    <>
      <button
        type="button"
        aria-label={`Revoke ${name}`}
        className="button h-6 px-2 text-xs"
        disabled={pending}
        onClick={revoke}
      >
        Revoke
      </button>
      <Problems problems={problems} />
    </>
  );
}
