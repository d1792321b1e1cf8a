"use client";

import type { ReactNode } from "react";
import { EmptyState } from "#ui/empty-state.tsx";

export default function Fault(): ReactNode {
  return (
    <div className="mx-auto mt-24 max-w-lg">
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
    </div>
  );
}
