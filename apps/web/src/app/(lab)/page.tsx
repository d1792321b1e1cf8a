import Link from "next/link";
import type { ReactNode } from "react";
import { LaunchLink } from "#features/experiments/launch-link.tsx";
import { ways } from "#features/guides/ways.ts";
import { finishedIn, runningIn } from "#features/home/activity.tsx";
import { bestAgentsIn } from "#features/home/best-agents.tsx";
import { type HomeItem, HomeList } from "#features/home/home-list.tsx";
import { waitingFor } from "#features/home/waiting.tsx";
import { may } from "#server/auth/rights.ts";
import { pageApi } from "#server/page-api.ts";
import { AutoRefresh } from "#ui/auto-refresh.tsx";
import { EmptyState } from "#ui/empty-state.tsx";
import { PageHeading, Section } from "#ui/headings.tsx";
import { TextLink } from "#ui/links.tsx";

export const metadata = { title: "Home" };

function Ways(): ReactNode {
  return (
    <ul aria-label="Ways to start" className="grid gap-3 lg:grid-cols-3">
      {ways.map(({ href, title, about, Icon }) => (
        <li key={href} className="flex">
          <Link href={href} className="card flex flex-1 gap-3 p-4 hover:border-accent">
            <span className="grid size-9 shrink-0 place-items-center rounded-lg bg-accent/10 text-accent">
              <Icon size={18} />
            </span>
            <span>
              <span className="block font-semibold">{title}</span>
              <span className="text-muted">{about}</span>
            </span>
          </Link>
        </li>
      ))}
    </ul>
  );
}

function listOr(items: HomeItem[], title: string, advice: ReactNode): ReactNode {
  if (items.length > 0) return <HomeList items={items} />;
  return <EmptyState title={title}>{advice}</EmptyState>;
}

export default async function HomePage(): Promise<ReactNode> {
  const { api, caller } = await pageApi();
  const [running, waiting, finished, best] = await Promise.all([
    runningIn(api),
    waitingFor(api, caller),
    finishedIn(api),
    bestAgentsIn(api),
  ]);
  const mayLaunch = may(caller.role, "run experiments");
  const firstRun = (
    <>
      Pick one of the ways above, or{" "}
      <TextLink href="/experiments/new?recipe=explore">let an agent teach itself</TextLink>, which
      needs no data.
    </>
  );
  return (
    <>
      <AutoRefresh seconds={running.length > 0 ? 3 : 10} />
      <PageHeading title="Home" actions={<LaunchLink>New experiment</LaunchLink>} />
      {mayLaunch && <Ways />}
      <div className="grid items-start gap-x-6 gap-y-5 lg:grid-cols-2">
        <Section title="Running" aside={<TextLink href="/workers">The queue</TextLink>}>
          {listOr(
            running,
            "Nothing is running",
            mayLaunch ? firstRun : "The team's runs appear here.",
          )}
        </Section>
        <Section title="Waiting for you">
          {listOr(
            waiting,
            "Nothing waits for you",
            "Writes to approve, your failed runs and cases to review appear here.",
          )}
        </Section>
        <Section title="Best agents" aside={<TextLink href="/leaderboard">All boards</TextLink>}>
          {listOr(
            best,
            "Nothing is ranked yet",
            <>
              The leader of each benchmark appears here
              {mayLaunch && (
                <>
                  , once you <TextLink href="/evaluate">evaluate a model</TextLink>
                </>
              )}
              .
            </>,
          )}
        </Section>
        <Section title="Latest runs" aside={<TextLink href="/experiments">All runs</TextLink>}>
          {listOr(
            finished,
            "No run has finished yet",
            "Each one appears here with its score when it ends.",
          )}
        </Section>
      </div>
    </>
  );
}
