import type { ReactNode } from "react";
import { Comparison } from "#features/results/comparison.tsx";
import { loadResult } from "#features/results/load.ts";
import { allOf, openPage, orRefusal } from "#server/page-api.ts";
import type { PageProperties } from "#ui/address.ts";
import { EmptyState } from "#ui/empty-state.tsx";
import { Problems } from "#ui/field.tsx";
import { Filter } from "#ui/filter.tsx";
import { percent } from "#ui/format.ts";

type Sides<T> = Record<"before" | "after", T>;

function namesOf({ before, after }: Sides<{ entrant: string }>): Sides<string> {
  return before.entrant === after.entrant
    ? { after: "This result", before: "The other result" }
    : { after: after.entrant, before: before.entrant };
}

export default async function ComparisonPage(
  page: PageProperties<{ id: string }>,
): Promise<ReactNode> {
  const { api, id, query } = await openPage(page);
  const { boardKey } = await loadResult(id);
  const peers = await allOf((request) => api.leaderboards.peers({ id, ...request }));
  const before = query.with ?? (peers.find((peer) => peer.boardKey === boardKey) ?? peers[0])?.id;
  if (before === undefined) {
    return (
      <EmptyState title="Nothing to compare it with">
        Evaluate another agent on the same steps or tasks, or submit other predictions.
      </EmptyState>
    );
  }
  const options = peers.map((peer) => ({
    value: peer.id,
    label: [
      peer.agentVersion === null ? peer.entrant : `${peer.entrant} v${peer.agentVersion}`,
      peer.board.protocol,
      percent(peer.metrics[peer.headline]?.value ?? 0),
      ...(peer.unrankedBecause ? ["unranked"] : []),
    ].join(" · "),
  }));
  const compared = await orRefusal(api.comparisons.get({ after: id, before, items: "shared" }));
  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        <span className="text-muted">Against</span>
        <Filter
          name="with"
          label="The other result"
          options={options}
          current={before}
          resets={["cluster", "item", "step"]}
        />
      </div>
      {"refusal" in compared ? (
        <Problems problems={[{ field: "", message: compared.refusal }]} />
      ) : (
        <Comparison
          compared={compared}
          names={namesOf(compared)}
          path={`/results/${id}/comparison`}
          query={query}
        />
      )}
    </>
  );
}
