"use client";

import { type ReactNode, useEffect, useState } from "react";
import { apiClient } from "#ui/api-client.ts";
import { Problems } from "#ui/field.tsx";
import { useMutation } from "#ui/use-mutation.ts";

/** The next write can appear under the pointer, so a double click must not reach its button. */
const SHOWN_MS = 1_000;

/** Give it the write's id as its key. */
export function AnswerButtons({ id, pendingId }: { id: string; pendingId: string }): ReactNode {
  const { pending, problems, run } = useMutation();
  const [wasShown, setShown] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setShown(true), SHOWN_MS);
    return () => clearTimeout(timer);
  }, []);
  return (
    <>
      <div className="flex gap-2">
        <button
          type="button"
          className="button button-primary"
          disabled={pending || !wasShown}
          onClick={() => run(() => apiClient.tasks.approve.mutate({ id, pendingId }))}
        >
          Approve
        </button>
        <button
          type="button"
          className="button"
          disabled={pending}
          onClick={() => run(() => apiClient.tasks.decline.mutate({ id, pendingId }))}
        >
          Decline
        </button>
      </div>
      <Problems problems={problems} />
    </>
  );
}
