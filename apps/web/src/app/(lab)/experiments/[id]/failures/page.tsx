import { causes } from "@tandem/core/scoring";
import type { ReactNode } from "react";
import { causeName } from "#features/failures/cause-names.ts";
import { CauseTable } from "#features/failures/cause-table.tsx";
import { FailureTable } from "#features/failures/failure-table.tsx";
import { resultChoice } from "#features/results/result-choice.ts";
import { loadExperiment } from "#features/run/load.ts";
import { allOf, found, openPage } from "#server/page-api.ts";
import { failureSortKeys } from "#server/runs/failures.ts";
import { type PageProperties, withQuery } from "#ui/address.ts";
import { EmptyState } from "#ui/empty-state.tsx";
import { Filter } from "#ui/filter.tsx";
import { counted, wholeNumber } from "#ui/format.ts";
import { Section } from "#ui/headings.tsx";
import { TextLink } from "#ui/links.tsx";
import { sortIn } from "#ui/list/list-column.ts";

export default async function FailuresPage(
  page: PageProperties<{ id: string }>,
): Promise<ReactNode> {
  const { api, id, query } = await openPage(page);
  const { agent } = await loadExperiment(id);
  const results = await allOf((request) => api.results.list({ id, ...request }));
  const flawed = results.filter(({ metrics, headline }) => (metrics[headline]?.value ?? 0) < 1);
  const choice = flawed.length > 0 ? flawed : results;
  const result =
    results.find((each) => each.id === query.result) ??
    choice.findLast(({ entrant }) => entrant === agent) ??
    choice.at(-1);
  if (!result) {
    return (
      <EmptyState title="Nothing has been scored yet">
        Failures are grouped here once the run has a result.
      </EmptyState>
    );
  }
  const { cluster, cursor } = query;
  const cause = causes.find((each) => each === query.cause);
  const sort = sortIn(query, failureSortKeys);
  const [summary, failures] = await Promise.all([
    api.failures.summary({ id: result.id }),
    found(api.failures.items({ id: result.id, cause, cluster, sort, cursor, limit: 50 })),
  ]);
  const live = result.board.kind === "suite";
  const path = `/experiments/${id}/failures`;
  const narrowed = [cause && causeName(cause), cluster].filter(Boolean).join(" in ");
  return (
    <>
      <div className="flex flex-wrap items-center gap-3">
        {results.length > 1 && (
          <Filter
            name="result"
            label="Result"
            current={result.id}
            resets={["cause", "cluster", "cursor"]}
            options={results.map((each) => ({ value: each.id, label: resultChoice(each) }))}
          />
        )}
        <p className="font-medium">
          {wholeNumber(summary.failed)} of {counted(summary.total, live ? "episode" : "step")}{" "}
          failed
        </p>
      </div>
      {summary.failed > 0 && (
        <>
          <CauseTable summary={summary} live={live} path={path} query={query} />
          {live && (
            <p className="-mt-3 text-muted text-xs">
              A checker says only that an episode failed. A wrong type, place or value is where it
              first left an episode that solved the same task and seed, which is a guess when a task
              can be solved in several ways.
            </p>
          )}
          <Section
            title={narrowed || "Every failure"}
            aside={
              narrowed && (
                <TextLink scroll={false} href={withQuery(path, { result: query.result })}>
                  Show every failure
                </TextLink>
              )
            }
          >
            <FailureTable result={result} page={failures} path={path} query={query} />
          </Section>
        </>
      )}
    </>
  );
}
