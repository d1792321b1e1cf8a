import { ownTasksOf, workerKindOf } from "@tandem/core/environments";
import { isFinished } from "@tandem/core/experiments";
import type { Metadata } from "next";
import Link from "next/link";
import { cache, type ReactNode } from "react";
import { AssetActions } from "#features/assets/asset-actions.tsx";
import { LaunchLink } from "#features/experiments/launch-link.tsx";
import { VersionLinks } from "#features/names/version-links.tsx";
import { shortId } from "#features/results/board-names.ts";
import { siteAddress } from "#features/sites/view.ts";
import { CheckButton } from "#features/suites/check-button.tsx";
import { CheckSummary } from "#features/suites/check-summary.tsx";
import { describeRequest } from "#features/suites/describe-request.ts";
import { TaskCard } from "#features/suites/task-card.tsx";
import type { Answer, Api } from "#server/api/root.ts";
import { may } from "#server/auth/rights.ts";
import { found, orRefusal, pageApi } from "#server/page-api.ts";
import { datasetAddress, type PageProperties } from "#ui/address.ts";
import { Badge } from "#ui/badge.tsx";
import { Facts } from "#ui/facts.tsx";
import { Problems } from "#ui/field.tsx";
import { counted } from "#ui/format.ts";
import { PageHeading, Section } from "#ui/headings.tsx";
import { TextLink } from "#ui/links.tsx";
import { Moment } from "#ui/moment.tsx";
import { Warnings } from "#ui/warnings.tsx";

type Properties = PageProperties<{ name: string }>;

const loadSuite = cache(async (name: string): Promise<Answer<Api["suites"]["get"]>> => {
  const { api } = await pageApi();
  return found(api.suites.get({ name }));
});

export async function generateMetadata({ params }: Properties): Promise<Metadata> {
  return { title: (await loadSuite((await params).name)).name };
}

export default async function SuitePage({ params }: Properties): Promise<ReactNode> {
  const reference = (await params).name;
  const [{ api, caller }, suite] = await Promise.all([pageApi(), loadSuite(reference)]);
  const { name, hash, definition, check, tasks, archived, problem } = suite;
  const recordings = `${definition.name}-demonstrations`;
  const dataset = await orRefusal(api.datasets.get({ name: recordings }));
  const recorded = "refusal" in dataset ? undefined : dataset;
  // What a check once found says nothing of a site that is gone.
  const findings = problem ? [] : (check?.findings ?? []);
  const running = check !== null && !isFinished(check.status);
  const demonstrations = recorded && recordings;
  const isShown = recorded || definition.tasks.some(({ solution }) => solution);
  const recipe = isShown ? "learn-app" : "explore";
  return (
    <>
      <PageHeading
        title={name}
        parent={{ title: "Suites", href: "/suites" }}
        badge={
          <>
            <Badge>{shortId(hash)}</Badge>
            {archived && <Badge>Archived</Badge>}
            {problem && <Badge tone="bad">Cannot run</Badge>}
          </>
        }
        actions={
          <>
            <AssetActions
              kind="suite"
              list="/suites"
              {...{ name, archived }}
              version={suite.versions.length > 1 ? hash : undefined}
            />
            {may(caller.role, "add suites") && (
              <Link className="button" href={`/suites/new?from=${hash}`}>
                Edit
              </Link>
            )}
            {!problem && may(caller.role, "run experiments") && (
              <CheckButton suite={hash} running={running} />
            )}
            {!problem && (
              <LaunchLink settings={{ recipe, name, suite: reference, demonstrations }}>
                Train an agent
              </LaunchLink>
            )}
          </>
        }
      >
        {counted(tasks.length, "task")} · added by {suite.addedBy} · <Moment at={suite.createdAt} />
        {suite.versions.length > 1 && " · other versions: "}
        <VersionLinks
          versions={suite.versions}
          shown={hash}
          addressOf={(each) => `/suites/${each}`}
        />
      </PageHeading>
      {problem ? (
        <Problems problems={[{ field: "", message: problem }]} />
      ) : (
        <CheckSummary check={check} taskCount={tasks.length} />
      )}
      <Warnings
        warnings={
          problem || suite.site?.disposable
            ? []
            : [
                "The site is not declared disposable, so agents cannot explore it. Unless it sends writes without asking, an evaluation stops at its first write.",
              ]
        }
      />
      <div className="grid items-start gap-6 lg:grid-cols-[minmax(0,1fr)_21rem]">
        <Section title="Tasks" aside="With the values of seed 0">
          <ul className="flex flex-col gap-3">
            {ownTasksOf(definition).map((task, index) => (
              <TaskCard
                key={task.name}
                task={task}
                findings={findings.filter((each) => each.task === tasks[index])}
              />
            ))}
          </ul>
        </Section>
        <div className="flex min-w-0 flex-col gap-5">
          <Section title="Settings">
            <div className="card p-4">
              <Facts
                facts={{
                  Site:
                    problem || workerKindOf(definition.site) ? (
                      definition.site
                    ) : (
                      <TextLink href={siteAddress(definition.site)}>{definition.site}</TextLink>
                    ),
                  Reset: describeRequest(definition.reset),
                  State: describeRequest(definition.state),
                  "Step limit": definition.maxSteps,
                  "At once": counted(definition.parallel, "episode"),
                  Forbidden: Object.values(definition.forbidden).flat().join(", "),
                }}
              />
            </div>
          </Section>
          <Section title="Demonstrations">
            <div className="card flex flex-col gap-3 p-4">
              <p className="text-muted">
                {recorded && (
                  <>
                    <Link className="link text-ink" href={datasetAddress(recorded.id)}>
                      {counted(recorded.episodes, "episode")}
                    </Link>
                    .{" "}
                  </>
                )}
                To record {recorded ? "more" : "some"}, run this on a desktop:
              </p>
              <pre className="code whitespace-pre-wrap">tandem record {name}</pre>
            </div>
          </Section>
        </div>
      </div>
    </>
  );
}
