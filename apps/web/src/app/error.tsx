"use client";

import type { ReactNode } from "react";
import { EmptyState } from "#ui/empty-state.tsx";

export default function Fault(): ReactNode {
  return (
    <main className="mx-auto mt-24 max-w-lg">
      <h1 className="sr-only">Failed</h1>
      <EmptyState
        title="The lab failed to show this page"
        action={
          <button type="button" className="button" onClick={() => location.reload()}>
            Try again
          </button>
        }
      >
        The lab's log has the cause. If the lab has stopped, start it again.
      </EmptyState>
    </main>
  );
}
