import type { ReactNode } from "react";
import { PageHeading } from "#ui/headings.tsx";

export default function NoBoard(): ReactNode {
  return (
    <PageHeading title="This link shows no leaderboard">
      It may be incomplete, or have been revoked. Ask whoever sent it for a new one.
    </PageHeading>
  );
}
