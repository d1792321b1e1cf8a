import { isFinished } from "@tandem/core/lab";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { StatusBadge } from "#features/experiments/status.tsx";
import { loadExperiment } from "#features/run/load.ts";
import { RunActions } from "#features/run/run-actions.tsx";
import { RunProgress } from "#features/run/run-progress.tsx";
import { may } from "#server/auth/rights.ts";
import { pageApi } from "#server/page-api.ts";
import { AutoRefresh } from "#ui/auto-refresh.tsx";
import { Problems } from "#ui/field.tsx";
import { PageHeading } from "#ui/headings.tsx";
import { Moment } from "#ui/moment.tsx";
import { NavLink } from "#ui/nav-link.tsx";

interface Properties {
  params: Promise<{ id: string }>;
  children: ReactNode;
}

const tabs = { Overview: "", Episodes: "/episodes", Log: "/log", Settings: "/settings" };

export async function generateMetadata({ params }: Properties): Promise<Metadata> {
  return { title: (await loadExperiment((await params).id)).name };
}

export default async function RunLayout({ params, children }: Properties): Promise<ReactNode> {
  const { id } = await params;
  const [{ caller }, experiment] = await Promise.all([pageApi(), loadExperiment(id)]);
  const { name, recipe, status, error, submittedBy, createdAt } = experiment;
  return (
    <>
      <PageHeading
        title={name}
        parent={{ title: "Experiments", href: "/experiments" }}
        badge={<StatusBadge status={status} />}
        actions={may(caller.role, "run experiments") && <RunActions id={id} status={status} />}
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
      <nav aria-label="Run" className="-mt-1 flex gap-5 border-line border-b">
        {Object.entries(tabs).map(([title, path]) => (
          <NavLink
            key={title}
            exact
            href={`/experiments/${id}${path}`}
            className="-mb-px border-transparent border-b-2 py-2 font-medium text-muted hover:text-ink aria-[current]:border-accent aria-[current]:text-ink"
          >
            {title}
          </NavLink>
        ))}
      </nav>
      {children}
    </>
  );
}
