import { groupBy } from "@tandem/core/common";
import { aspectTitles, taskNameOf } from "@tandem/core/environments";
import { isFinished } from "@tandem/core/experiments";
import clsx from "clsx";
import type { ReactNode } from "react";
import { LiveStage } from "#features/run/live-stage.tsx";
import { loadExperiment } from "#features/run/load.ts";
import { RunProgress } from "#features/run/run-progress.tsx";
import { WaitNotice } from "#features/workers/wait-notice.tsx";
import type { Answer, Api } from "#server/api/root.ts";
import { AutoRefresh } from "#ui/auto-refresh.tsx";
import { counted } from "#ui/format.ts";
import { Section } from "#ui/headings.tsx";
import { Lines } from "#ui/lines.tsx";
import { TextLink } from "#ui/links.tsx";
import { Moment } from "#ui/moment.tsx";

type Check = Answer<Api["suites"]["getCheck"]>;

const MOST_LISTED = 5;

interface Verdict {
  look: string;
  title: string;
  lines: (string | false)[];
}

function verdictOf(check: Check | null, taskCount: number): Verdict {
  if (!check?.verdict) {
    const why = check?.error ?? "A check opens each task in a browser, and tries its checker.";
    return {
      look: "bg-hover",
      title: check ? "The check did not finish" : "Not checked yet",
      lines: [why],
    };
  }
  const { findings } = check;
  const failed = findings.filter(({ verdict }) => verdict === "failed");
  if (failed.length > 0) {
    const tasks = groupBy(failed, ({ task }) => task).size;
    const lines = failed
      .slice(0, MOST_LISTED)
      .map(({ task, aspect }) => `${taskNameOf(task).name} failed “${aspectTitles[aspect]}”.`);
    return {
      look: "bg-bad/10 [&_h2]:text-bad",
      title: `Not ready: ${tasks} of ${counted(taskCount, "task")} failed the check`,
      lines: [...lines, failed.length > MOST_LISTED && "The rest are under their tasks."],
    };
  }
  const untested = findings.filter(({ verdict }) => verdict === "untested").length;
  return {
    look: "bg-good/10 [&_h2]:text-good",
    title: `Ready: ${taskCount === 1 ? "its task" : `all ${taskCount} tasks`} passed the check`,
    lines: [
      untested > 0 &&
        `${untested} of the ${findings.length} tests could not be made. Each says why, under its task.`,
    ],
  };
}

/** How far a suite's check is, and then its one verdict. */
export async function CheckSummary({
  check,
  taskCount,
}: {
  check: Check | null;
  taskCount: number;
}): Promise<ReactNode> {
  if (check && !isFinished(check.status)) {
    const done = groupBy(check.findings, ({ task }) => task).size;
    return (
      <Section title="Checking" aside={`${done} of ${counted(taskCount, "task")} done`}>
        <AutoRefresh seconds={1} />
        <RunProgress experiment={await loadExperiment(check.id)} />
        <WaitNotice experiment={check.id} />
        <LiveStage run={check.id} />
      </Section>
    );
  }
  const { look, title, lines } = verdictOf(check, taskCount);
  return (
    <section
      aria-label="Verdict"
      className={clsx("wrap-anywhere flex flex-col gap-1 rounded-lg px-4 py-3", look)}
    >
      <h2 className="font-semibold text-base">{title}</h2>
      <Lines lines={lines} />
      {check?.finishedAt && (
        <p className="text-xs">
          <Moment at={check.finishedAt} /> ·{" "}
          <TextLink href={`/experiments/${check.id}/log`}>its log</TextLink>
        </p>
      )}
    </section>
  );
}
