import { firstDifference, traceOf } from "@tandem/core/scoring";
import type { ReactNode } from "react";
import { SideBySide } from "#features/episodes/side-by-side.tsx";
import { Diagnosis } from "#features/failures/diagnosis.tsx";
import { found, pageApi } from "#server/page-api.ts";
import type { PageProperties } from "#ui/address.ts";
import { PageHeading } from "#ui/headings.tsx";

export const metadata = { title: "Two episodes" };

export default async function BesidePage({
  params,
}: PageProperties<{ id: string; other: string }>): Promise<ReactNode> {
  const [{ api }, ids] = await Promise.all([pageApi(), params]);
  const [episode, other] = await found(
    Promise.all([api.episodes.get({ id: ids.id }), api.episodes.get({ id: ids.other })]),
  );
  const diagnosis = episode.diagnosis?.reference === other.id ? episode.diagnosis : undefined;
  const start = diagnosis?.step ?? firstDifference(traceOf(episode), traceOf(other));
  const by = ({ agent }: typeof episode): string => (agent ? `, by ${agent.name}` : "");
  return (
    <>
      <PageHeading
        title="Side by side"
        parent={{ title: `${episode.task}, seed ${episode.seed}`, href: `/episodes/${episode.id}` }}
      >
        {episode.instruction}
      </PageHeading>
      {diagnosis && <Diagnosis episode={episode} beside />}
      <SideBySide
        left={{ title: `This episode${by(episode)}`, episode, start }}
        right={{
          title:
            (diagnosis ? "An episode that solved it" : `${other.task}, seed ${other.seed}`) +
            by(other),
          episode: other,
          start: diagnosis?.referenceStep ?? start,
        }}
      />
    </>
  );
}
