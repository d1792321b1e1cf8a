import type { ReactNode } from "react";
import { EpisodePlayer } from "#features/episodes/episode-player.tsx";
import { OutcomeBadge } from "#features/episodes/outcome-badge.tsx";
import { Diagnosis } from "#features/failures/diagnosis.tsx";
import { loadExperiment } from "#features/run/load.ts";
import { found, openPage } from "#server/page-api.ts";
import { type PageProperties, withQuery } from "#ui/address.ts";
import { PageHeading } from "#ui/headings.tsx";

export const metadata = { title: "Episode" };

export default async function EpisodePage(
  page: PageProperties<{ id: string }>,
): Promise<ReactNode> {
  const { api, id, query } = await openPage(page);
  const episode = await found(api.episodes.get({ id }));
  // Runs share stages, so only the address knows which run the reader came from.
  const run = query.run === undefined ? undefined : await loadExperiment(query.run);
  const parent = run && {
    title: run.name,
    href: withQuery(`/experiments/${run.id}/episodes`, { stage: episode.stageKey }),
  };
  return (
    <>
      <PageHeading
        title={`${episode.task}, seed ${episode.seed}`}
        parent={parent}
        badge={<OutcomeBadge outcome={episode.outcome} harm={episode.harm} />}
      >
        {episode.instruction}
      </PageHeading>
      <Diagnosis episode={episode} />
      <EpisodePlayer key={id} episode={episode} />
    </>
  );
}
