import type { Metadata } from "next";
import type { ReactNode } from "react";
import { AssetActions } from "#features/assets/asset-actions.tsx";
import { originNames } from "#features/leaderboard/entry-facts.ts";
import { boardAddress, boardTitle } from "#features/results/board-names.ts";
import { loadResult } from "#features/results/load.ts";
import { TrainedBadge } from "#features/results/result-columns.tsx";
import { loadExperiment } from "#features/run/load.ts";
import { agentAddress, datasetAddress } from "#ui/address.ts";
import { Badge } from "#ui/badge.tsx";
import { PageHeading } from "#ui/headings.tsx";
import { TextLink } from "#ui/links.tsx";
import { Moment } from "#ui/moment.tsx";
import { Tabs } from "#ui/tabs.tsx";

interface Properties {
  params: Promise<{ id: string }>;
  children: ReactNode;
}

export async function generateMetadata({ params }: Properties): Promise<Metadata> {
  return { title: (await loadResult((await params).id)).entrant };
}

export default async function ResultLayout({ params, children }: Properties): Promise<ReactNode> {
  const result = await loadResult((await params).id);
  const { id, board, boardKey, entrant, agentVersion, experimentId, unrankedBecause } = result;
  const leaderboard = unrankedBecause ? "/leaderboard" : boardAddress(boardKey);
  const { archived } = await loadExperiment(experimentId);
  const onDataset = board.kind === "dataset";
  const ground = onDataset ? datasetAddress(board.dataset) : leaderboard;
  const tabs = { Overview: "", ...(onDataset && { Steps: "/steps" }), Compare: "/comparison" };
  return (
    <>
      <PageHeading
        title={entrant}
        parent={{
          title: boardTitle(result),
          href: ground,
        }}
        badge={
          <>
            <Badge>{agentVersion === null ? originNames[result.origin] : `v${agentVersion}`}</Badge>
            {result.trainedOnThese && <TrainedBadge board={board} />}
            {unrankedBecause && <Badge tone="warn">unranked</Badge>}
            {archived && <Badge>Archived</Badge>}
          </>
        }
        actions={
          result.origin === "submitted" && (
            <AssetActions
              kind="submission"
              name={entrant}
              reference={experimentId}
              archived={archived}
              list={ground}
            />
          )
        }
      >
        Scored under {board.protocol} v{board.protocolVersion} · <Moment at={result.createdAt} /> ·{" "}
        <TextLink href={`/experiments/${experimentId}`}>its run</TextLink>
        {agentVersion !== null && (
          <>
            {" · "}
            <TextLink href={agentAddress(entrant, agentVersion)}>its agent</TextLink>
          </>
        )}
      </PageHeading>
      <Tabs name="Result" base={`/results/${id}`} paths={tabs} />
      {children}
    </>
  );
}
