import { isFinished, systemRecipeNames } from "@tandem/core/experiments";
import { Columns2, Copy } from "lucide-react";
import type { Metadata } from "next";
import Link from "next/link";
import type { ReactNode } from "react";
import { compareAddress } from "#features/compare/address.ts";
import { StatusBadge } from "#features/experiments/status.tsx";
import { DeleteRun } from "#features/run/delete-run.tsx";
import { hasGroups, loadExperiment, loadReports, loadRunTags } from "#features/run/load.ts";
import { ArchiveButton, RunActions } from "#features/run/run-actions.tsx";
import { RunNotes } from "#features/run/run-notes.tsx";
import { RunProgress } from "#features/run/run-progress.tsx";
import { StopNotice } from "#features/run/stop-notice.tsx";
import { WaitNotice } from "#features/workers/wait-notice.tsx";
import { may } from "#server/auth/rights.ts";
import { pageApi } from "#server/page-api.ts";
import { AutoRefresh } from "#ui/auto-refresh.tsx";
import { Badge } from "#ui/badge.tsx";
import { PageHeading } from "#ui/headings.tsx";
import { Moment } from "#ui/moment.tsx";
import { Tabs } from "#ui/tabs.tsx";

interface Properties {
  params: Promise<{ id: string }>;
  children: ReactNode;
}

export async function generateMetadata({ params }: Properties): Promise<Metadata> {
  return { title: (await loadExperiment((await params).id)).name };
}

export default async function RunLayout({ params, children }: Properties): Promise<ReactNode> {
  const { id } = await params;
  const [{ caller }, experiment] = await Promise.all([pageApi(), loadExperiment(id)]);
  const { name, recipe, status, target, submittedBy, createdAt, archived, runTags, note } =
    experiment;
  const mayEdit = may(caller.role, "run experiments");
  const reports = await loadReports(id);
  const isSystemRecipe = systemRecipeNames.some((systemRecipe) => systemRecipe === recipe);
  const plays = !isSystemRecipe || recipe === "entry";
  const isScored = plays || recipe === "score";
  const tabs = {
    Overview: "",
    ...(reports.some(({ kind }) => kind === "map") && { Map: "/map" }),
    ...(reports.some(hasGroups) && { "GRPO groups": "/groups" }),
    ...(plays && { Episodes: "/episodes" }),
    ...(isScored && { Failures: "/failures" }),
    Log: "/log",
    ...(!isSystemRecipe && { Settings: "/settings" }),
  };
  return (
    <>
      <PageHeading
        title={name}
        parent={{ title: "Experiments", href: "/experiments" }}
        badge={
          <>
            <StatusBadge {...experiment} />
            {archived && <Badge>Archived</Badge>}
          </>
        }
        actions={
          <div className="flex flex-wrap items-center gap-2">
            {isScored && (
              <Link className="button" prefetch={false} href={compareAddress([id])}>
                <Columns2 size={13} className="max-sm:hidden" />
                Compare
              </Link>
            )}
            {mayEdit && !isSystemRecipe && (
              <Link className="button" prefetch={false} href={`/experiments/new?clone=${id}`}>
                <Copy size={13} className="max-sm:hidden" />
                Clone
              </Link>
            )}
            {mayEdit && <RunActions id={id} status={status} recipe={recipe} />}
            {mayEdit && isFinished(status) && (
              <>
                <ArchiveButton id={id} archived={archived} />
                <DeleteRun id={id} name={name} />
              </>
            )}
          </div>
        }
      >
        {recipe}
        {target && ` on ${target}`} · launched by {submittedBy} · <Moment at={createdAt} />
      </PageHeading>
      <RunNotes
        {...{ id, runTags, note, mayEdit }}
        noteRevision={experiment.noteRevision}
        knownTags={await loadRunTags()}
      />
      {!isFinished(status) && (
        <>
          <AutoRefresh seconds={1.5} />
          <RunProgress experiment={experiment} />
          <WaitNotice experiment={id} />
        </>
      )}
      <StopNotice {...experiment} />
      <Tabs name="Run" base={`/experiments/${id}`} paths={tabs} />
      {children}
    </>
  );
}
