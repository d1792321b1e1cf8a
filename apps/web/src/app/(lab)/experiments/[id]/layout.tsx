import { isFinished } from "@tandem/core/lab";
import { choreNames } from "@tandem/core/recipes";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { StatusBadge } from "#features/experiments/status.tsx";
import { loadExperiment, loadReports } from "#features/run/load.ts";
import { RunActions } from "#features/run/run-actions.tsx";
import { RunProgress } from "#features/run/run-progress.tsx";
import { may } from "#server/auth/rights.ts";
import { pageApi } from "#server/page-api.ts";
import { AutoRefresh } from "#ui/auto-refresh.tsx";
import { Problems } from "#ui/field.tsx";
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
  const { name, recipe, status, error, submittedBy, createdAt } = experiment;
  const hasGroups = (await loadReports(id)).some(({ kind }) => kind === "groups");
  const isChore = choreNames.some((chore) => chore === recipe);
  const tabs: Record<string, string> = isChore
    ? { Overview: "", Log: "/log" }
    : {
        Overview: "",
        ...(hasGroups && { "GRPO groups": "/groups" }),
        Episodes: "/episodes",
        Log: "/log",
        Settings: "/settings",
      };
  return (
    <>
      <PageHeading
        title={name}
        parent={{ title: "Experiments", href: "/experiments" }}
        badge={<StatusBadge status={status} />}
        actions={
          may(caller.role, "run experiments") && (
            <RunActions id={id} status={status} recipe={recipe} />
          )
        }
      >
        {recipe} · launched by {submittedBy} · <Moment at={createdAt} />
      </PageHeading>
      {!isFinished(status) && (
        <>
          <AutoRefresh seconds={1.5} />
          <RunProgress experiment={experiment} />
        </>
      )}
      {error && <Problems problems={[{ field: "", message: error }]} />}
      <Tabs name="Run" base={`/experiments/${id}`} paths={tabs} />
      {children}
    </>
  );
}
