import type { ReactNode } from "react";
import { pageApi } from "#server/page-api.ts";
import { TextLink } from "#ui/links.tsx";
import { Warnings } from "#ui/warnings.tsx";

export async function WaitNotice({ experiment }: { experiment: string }): Promise<ReactNode> {
  const { runs } = await (await pageApi()).api.queue.get();
  const reason = runs.find(({ id }) => id === experiment)?.waitingBecause;
  if (!reason) return null;
  return (
    <Warnings warnings={[reason]}>
      <TextLink href="/workers">See the workers</TextLink>
    </Warnings>
  );
}
