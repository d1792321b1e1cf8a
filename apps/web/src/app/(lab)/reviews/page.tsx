import { Fragment, type ReactNode } from "react";
import { LaunchLink } from "#features/experiments/launch-link.tsx";
import type { CaseFilter } from "#features/reviews/load-cases.ts";
import { ReviewFilters } from "#features/reviews/review-filters.tsx";
import { ReviewQueue } from "#features/reviews/review-queue.tsx";
import { may } from "#server/auth/rights.ts";
import { allOf, found, openPage } from "#server/page-api.ts";
import type { PageProperties } from "#ui/address.ts";
import { EmptyState } from "#ui/empty-state.tsx";
import { PageHeading } from "#ui/headings.tsx";

export const metadata = { title: "Reviews" };

export default async function ReviewsPage(page: PageProperties): Promise<ReactNode> {
  const { api, caller, query } = await openPage(page);
  const counts = await allOf(api.reviews.counts);
  const chosenDataset = query.dataset
    ? await found(api.datasets.get({ name: query.dataset }))
    : undefined;
  const filter: CaseFilter = {
    status: query.status === "settled" ? "settled" : "open",
    dataset: query.dataset,
    experiment: query.experiment,
  };
  const empty = (
    <EmptyState
      title={`No ${filter.status} cases${filter.dataset || filter.experiment ? " match" : ""}`}
      action={
        counts.length === 0 && (
          <LaunchLink settings={{ recipe: "reflux" }}>Launch a reflux run</LaunchLink>
        )
      }
    >
      A reflux run raises a case wherever its critic and its judge disagree on an action. Once you
      settle it, your label overrides the judge's in the next round of any run on that dataset.
    </EmptyState>
  );
  return (
    <>
      <PageHeading title="Reviews">
        Actions on which a critic and a judge disagree. Your answer overrides the judge's.
      </PageHeading>
      {/* Another filter starts another queue, and takes the focus off its list, so the keys work. */}
      <Fragment key={JSON.stringify(filter)}>
        {counts.length > 0 && <ReviewFilters {...{ filter, chosenDataset, counts }} />}
        <ReviewQueue filter={filter} maySettle={may(caller.role, "settle cases")} empty={empty} />
      </Fragment>
    </>
  );
}
