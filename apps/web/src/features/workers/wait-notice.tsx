import Link from "next/link";
import type { ReactNode } from "react";
import { pageApi } from "#server/page-api.ts";
import { Warnings } from "#ui/warnings.tsx";

export async function WaitNotice({ experiment }: { experiment: string }): Promise<ReactNode> {
  const { runs } = await (await pageApi()).api.queue.get();
  const reason = runs.find(({ id }) => id === experiment)?.waitingBecause;
  if (!reason) return null;
  return (
    <Warnings warnings={[reason]}>
      <Link href="/workers" className="link">
        See the workers
      </Link>
    </Warnings>
  );
}
