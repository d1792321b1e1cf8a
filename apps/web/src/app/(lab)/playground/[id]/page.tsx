import { isFinished } from "@tandem/core/experiments";
import { formatDollars } from "@tandem/core/llm";
import Link from "next/link";
import type { ReactNode } from "react";
import { endingTexts } from "#features/episodes/step-details.tsx";
import { CancelButton } from "#features/playground/cancel-button.tsx";
import { PendingWrite } from "#features/playground/pending-write.tsx";
import { TaskBadge } from "#features/playground/task-badge.tsx";
import { TaskPlayer } from "#features/playground/task-player.tsx";
import { WriteList } from "#features/playground/write-list.tsx";
import { DownloadLinks } from "#features/screens/download-links.tsx";
import { downloadWanted } from "#features/suites/download-wanted.ts";
import { may } from "#server/auth/rights.ts";
import { found, pageApi } from "#server/page-api.ts";
import { agentAddress, type PageProperties } from "#ui/address.ts";
import { AutoRefresh } from "#ui/auto-refresh.tsx";
import { EmptyState } from "#ui/empty-state.tsx";
import { Facts } from "#ui/facts.tsx";
import { Problems } from "#ui/field.tsx";
import { duration, quoted } from "#ui/format.ts";
import { PageHeading } from "#ui/headings.tsx";

export const metadata = { title: "Task" };

const endings = {
  ...endingTexts,
  finished: "The agent had done what it understood the instruction to ask",
  declined: "It stopped at a write, which was not sent",
};

export default async function TaskPage(page: PageProperties<{ id: string }>): Promise<ReactNode> {
  const [{ api, caller }, { id }] = await Promise.all([pageApi(), page.params]);
  const task = await found(api.tasks.get({ id }));
  const { status, check, finalUrl, finalScreen, startedAt, finishedAt, blockedOrigins } = task;
  const over = isFinished(status);
  const pending = status === "waiting" ? task.pending : null;
  const mayAct = may(caller.role, "use agents");
  const action = over ? (
    <Link href={`/playground?again=${id}`} className="button">
      Edit and run again
    </Link>
  ) : (
    <CancelButton id={id} />
  );
  const conditions = [
    ...[check?.textVisible ?? []].flat().map((text) => `the page shows ${quoted(text)}`),
    ...[check?.textAbsent ?? []].flat().map((text) => `it does not show ${quoted(text)}`),
    ...(check?.urlIncludes ? [`the URL includes ${quoted(check.urlIncludes)}`] : []),
    ...Object.entries(check?.fields ?? {}).map(
      ([name, value]) => `${name} is ${quoted(String(value))}`,
    ),
    ...(check?.download ? [downloadWanted(check.download)] : []),
  ];
  return (
    <>
      {!over && <AutoRefresh seconds={0.5} />}
      <PageHeading
        title="Task"
        parent={{ title: "Playground", href: "/playground" }}
        badge={<TaskBadge task={task} />}
        actions={mayAct && action}
      >
        <span className="wrap-anywhere">{task.instruction}</span>
      </PageHeading>
      {task.error && <Problems problems={[{ field: "", message: task.error }]} />}
      <Facts
        facts={{
          Agent: (
            <Link href={agentAddress(task.agent, task.agentVersion)} className="link">
              {task.agent}@{task.agentVersion}
            </Link>
          ),
          Site: task.site,
          "Start URL": task.url,
          "Done when": conditions.join(", and "),
          Ending: task.vetoReason ?? (task.ending && endings[task.ending]),
          Answer: task.answer,
          Downloads: finalScreen?.downloads && <DownloadLinks downloads={finalScreen.downloads} />,
          Took:
            startedAt &&
            finishedAt &&
            duration((finishedAt.getTime() - startedAt.getTime()) / 1000),
          Cost:
            task.cost === null
              ? "Unknown: its endpoint has no prices"
              : task.cost > 0 && formatDollars(task.cost),
          Blocked: blockedOrigins.length > 0 && (
            <>
              {blockedOrigins.join(", ")}. An admin can allow them under{" "}
              <Link href="/sites" className="link">
                Sites
              </Link>
              .
            </>
          ),
        }}
      />
      {pending && <PendingWrite taskId={id} pending={pending} mayAnswer={mayAct} />}
      {!over && !pending && task.steps.length === 0 && (
        <EmptyState title={status === "queued" ? "Waiting for a worker" : "Opening the page"}>
          Its steps appear here as they are taken.
        </EmptyState>
      )}
      <TaskPlayer
        steps={task.steps}
        final={finalScreen ? { url: finalUrl ?? "", screen: finalScreen } : undefined}
      />
      <WriteList writes={task.writes.filter((write) => write.id !== pending?.id)} />
    </>
  );
}
