import { mean } from "@tandem/core/common";
import { taskNameOf } from "@tandem/core/environments";
import type { ReactNode } from "react";
import { pageApi } from "#server/page-api.ts";
import { Filter } from "#ui/filter.tsx";
import { counted } from "#ui/format.ts";
import { RolloutGroup } from "./rollout-group.tsx";

interface Properties {
  run: string;
  report: number;
  /** The group that the address names. */
  asked?: string;
  /** The choice of iteration. */
  children: ReactNode;
}

/** One iteration's groups. It opens on the first that is not flat. */
export async function RolloutsReport({
  run,
  report,
  asked,
  children,
}: Properties): Promise<ReactNode> {
  const answer = await (await pageApi()).api.reports.get({ id: run, report });
  const groups = answer.kind === "rollouts" ? answer.groups : [];
  const options = groups.map(({ task, seed, returns, flat }, index) => ({
    value: String(index + 1),
    label: `${taskNameOf(task).name}, seed ${seed}: ${flat ? "all" : "mean"} ${mean(returns).toFixed(2)}`,
  }));
  const firstVaried = groups.findIndex(({ flat }) => !flat);
  const chosen = options.find(({ value }) => value === asked) ?? options[Math.max(0, firstVaried)];
  return (
    <>
      <div className="flex flex-wrap items-center gap-3">
        {children}
        {chosen && (
          <Filter
            name="group"
            label="Group"
            options={options}
            current={chosen.value}
            resets={["step"]}
          />
        )}
        <p className="text-muted text-xs">
          Flat: {groups.filter(({ flat }) => flat).length} of {counted(groups.length, "group")}
        </p>
      </div>
      {chosen && (
        <RolloutGroup
          key={`${report}/${chosen.value}`}
          run={run}
          report={report}
          group={Number(chosen.value)}
        />
      )}
    </>
  );
}
