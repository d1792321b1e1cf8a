import type { ReactNode } from "react";
import { EmptyState } from "#ui/empty-state.tsx";

/** What a viewer finds in place of a guided way. */
export function MembersOnly(): ReactNode {
  return (
    <EmptyState title="This is for members">
      You can read all that the lab holds. To launch or record anything, ask an admin to make you a
      member.
    </EmptyState>
  );
}
