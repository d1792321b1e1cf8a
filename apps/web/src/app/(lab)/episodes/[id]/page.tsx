import type { ReactNode } from "react";
import { episodeChoiceIn } from "#features/episodes/episode-choice.ts";
import { EpisodePlayer } from "#features/episodes/episode-player.tsx";
import { OutcomeBadge } from "#features/episodes/outcome-badge.tsx";
import { PlayedBy } from "#features/episodes/played-by.tsx";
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
  // Runs share stages, so only the address knows which run the reader came from.
  const run = query.run === undefined ? undefined : await loadExperiment(query.run);
  const choice = episodeChoiceIn(query);
  const [episode, next] = await found(
    Promise.all([
      api.episodes.get({ id, run: run?.id }),
      run && api.episodes.next({ id: run.id, episode: id, ...choice }),
    ]),
  );
  const parent = run && {
    title: run.name,
    href: withQuery(`/experiments/${run.id}/episodes`, choice),
  };
  return (
    <>
      <PageHeading
        title={`${episode.task}, seed ${episode.seed}`}
        parent={parent}
        badge={<OutcomeBadge outcome={episode.outcome} harm={episode.harm} />}
      >
        <PlayedBy episode={episode} />
      </PageHeading>
      <p className="wrap-anywhere -mt-2 font-medium text-base">{episode.instruction}</p>
      <Diagnosis episode={episode} />
      <EpisodePlayer
        key={id}
        episode={episode}
        next={
          next?.id ? withQuery(`/episodes/${next.id}`, { run: query.run, ...choice }) : undefined
        }
      />
    </>
  );
}
