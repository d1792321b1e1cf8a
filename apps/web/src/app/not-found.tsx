import type { ReactNode } from "react";
import { EmptyState } from "#ui/empty-state.tsx";
import { TextLink } from "#ui/links.tsx";

export default function NotFound(): ReactNode {
  return (
    <main className="mx-auto mt-24 max-w-lg">
      <h1 className="sr-only">Not found</h1>
      <EmptyState title="There is nothing at this address">
        Check the link, or go to the <TextLink href="/">home page</TextLink>.
      </EmptyState>
    </main>
  );
}
