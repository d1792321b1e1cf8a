import type { ReactNode } from "react";
import { describeFacts } from "#features/leaderboard/entry-facts.ts";
import { boardAddress } from "#features/results/board-names.ts";
import { BreakdownTable } from "#features/results/breakdown-table.tsx";
import { CountList } from "#features/results/count-list.tsx";
import { loadResult } from "#features/results/load.ts";
import { MetricCards } from "#features/results/metric-cards.tsx";
import { protocolOptions } from "#features/submissions/protocol-options.ts";
import { RescoreForm } from "#features/submissions/rescore-form.tsx";
import { may } from "#server/auth/rights.ts";
import { pageApi } from "#server/page-api.ts";
import type { PageProperties } from "#ui/address.ts";
import { Facts } from "#ui/facts.tsx";
import { percent } from "#ui/format.ts";
import { Section } from "#ui/headings.tsx";
import { TextLink } from "#ui/links.tsx";
import { Warnings } from "#ui/warnings.tsx";

export default async function ResultPage({
  params,
}: PageProperties<{ id: string }>): Promise<ReactNode> {
  const [{ caller }, result] = await Promise.all([pageApi(), loadResult((await params).id)]);
  const { id, board, boardKey, headline, metrics, counts, unrankedBecause, warnings } = result;
  const breakdowns = Object.entries(result.breakdowns);
  const protocol = protocolOptions.find(({ name }) => name === board.protocol);
  const uncut =
    result.agentVersion === null ? "None is known" : "None: every screen was shown whole";
  const unranked = unrankedBecause ? [`Not on the leaderboard. ${unrankedBecause}`] : [];
  return (
    <div className="flex min-w-0 flex-col gap-6">
      <Warnings warnings={[...unranked, ...warnings]} />
      <MetricCards metrics={metrics} gainOver="the same agent without its critic" />
      <div className="grid grid-cols-[repeat(auto-fit,minmax(14rem,1fr))] items-start gap-6">
        <Section
          title="Rules"
          aside={
            !unrankedBecause && <TextLink href={boardAddress(boardKey)}>Its leaderboard</TextLink>
          }
        >
          <Facts
            facts={{
              Protocol: `${board.protocol} v${board.protocolVersion}`,
              ...(board.kind === "suite"
                ? { Suite: board.suite, Attempts: board.attempts }
                : {
                    Split: board.split,
                    Level: board.level,
                    "Screen rule": board.screenRule ?? uncut,
                    "Ranker recall": metrics.rankerRecall && percent(metrics.rankerRecall.value),
                  }),
            }}
          />
          <p className="text-muted text-xs empty:hidden">{protocol?.description}</p>
        </Section>
        <Section title="Conditions">
          <Facts facts={describeFacts(result, board)} />
        </Section>
        {counts && (
          <Section title="Counts">
            <CountList counts={counts} />
          </Section>
        )}
        {board.kind === "dataset" && may(caller.role, "submit predictions") && (
          <Section title="Score it again">
            <RescoreForm
              result={id}
              protocols={protocolOptions.filter((each) => each !== protocol)}
            />
          </Section>
        )}
      </div>
      {breakdowns.length > 0 && (
        <Section title="Breakdowns">
          {breakdowns.map(([dimension, breakdown]) => (
            <BreakdownTable key={dimension} {...{ dimension, headline, breakdown }} />
          ))}
        </Section>
      )}
    </div>
  );
}
