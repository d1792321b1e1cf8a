import Link from "next/link";
import type { ReactNode } from "react";
import { EmptyState } from "#ui/empty-state.tsx";

export default function NotFound(): ReactNode {
  return (
    <div className="mx-auto mt-24 max-w-lg">
      <EmptyState title="There is nothing at this address">
        Check the link, or go to the{" "}
        <Link className="link" href="/experiments">
          experiments
        </Link>
        .
      </EmptyState>
    </div>
  );
}
