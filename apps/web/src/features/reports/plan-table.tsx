import type { Group } from "@tandem/core/experiments";
import clsx from "clsx";
import type { ReactNode } from "react";
import { quoted } from "#ui/format.ts";
import { Advantage } from "./advantage.tsx";

interface Properties {
  plans: Group["plans"];
  chosen: number;
  onChoose(index: number): void;
}

const columns = "grid grid-cols-[2.25rem_minmax(0,1fr)_3rem_4.5rem] items-baseline gap-x-2 px-3";

/** Radio buttons, so the up and down arrow keys move among the plans. */
export function PlanTable({ plans, chosen, onChoose }: Properties): ReactNode {
  return (
    <fieldset className="card min-w-0 overflow-hidden">
      <legend className="sr-only">Plans</legend>
      <div aria-hidden className={clsx(columns, "bg-panel py-2 font-medium text-muted text-xs")}>
        <span className="col-span-2">Plan</span>
        <span className="text-right">Reward</span>
        <span className="text-right">Advantage</span>
      </div>
      {[...plans.entries()].map(([index, { plan, reward, advantage }]) => (
        <label
          key={index}
          className={clsx(
            columns,
            "cursor-pointer border-line border-t py-1.5 hover:bg-panel has-checked:bg-accent/10",
          )}
        >
          <span className="flex items-center gap-1.5 text-muted text-xs">
            <input
              type="radio"
              name="plan"
              className="order-first self-center accent-accent"
              checked={index === chosen}
              onChange={() => onChoose(index)}
            />
            <span className="self-baseline">{index + 1}</span>
          </span>
          <span className="wrap-anywhere">
            <span className="font-medium">
              {plan.type} {quoted(plan.value)}
            </span>{" "}
            {plan.value && plan.description && "in "}
            {plan.description}
            {plan.destination && ` → ${plan.destination}`}
          </span>
          <span className="text-right">
            <span className="sr-only">reward </span>
            {reward.toFixed(2)}
          </span>
          <span className="text-right">
            <span className="sr-only">advantage </span>
            <Advantage value={advantage} />
          </span>
        </label>
      ))}
    </fieldset>
  );
}
