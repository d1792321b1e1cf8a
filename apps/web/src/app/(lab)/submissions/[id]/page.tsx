import { isFinished } from "@tandem/core/experiments";
import { RedirectType, redirect } from "next/navigation";
import type { ReactNode } from "react";
import { loadExperiment } from "#features/run/load.ts";
import { RunProgress } from "#features/run/run-progress.tsx";
import { WaitNotice } from "#features/workers/wait-notice.tsx";
import { found, openPage } from "#server/page-api.ts";
import type { PageProperties } from "#ui/address.ts";
import { AutoRefresh } from "#ui/auto-refresh.tsx";
import { PageHeading } from "#ui/headings.tsx";

export const metadata = { title: "Submission" };

/** Waits for the score, then gives way to the result, or to the run that says why there is none. */
export default async function SubmissionPage(
  page: PageProperties<{ id: string }>,
): Promise<ReactNode> {
  const { api, id } = await openPage(page);
  const { name, status, result } = await found(api.submissions.get({ id }));
  if (result) redirect(`/results/${result.id}`, RedirectType.replace);
  if (isFinished(status)) redirect(`/experiments/${id}`, RedirectType.replace);
  return (
    <>
      <AutoRefresh seconds={0.75} />
      <PageHeading title={name}>The result opens here when it is scored.</PageHeading>
      <RunProgress experiment={await loadExperiment(id)} />
      <WaitNotice experiment={id} />
    </>
  );
}
