import type { PlayedStep } from "@tandem/core/agents";
import { range } from "@tandem/core/common";
import type { ReactNode } from "react";
import { stepSummary } from "./step-details.tsx";

interface Properties {
  name: string;
  steps: readonly PlayedStep[];
  /** One past the last step is the final screen. */
  index: number;
  onChoose(index: number): void;
  /** There is no final screen, as in a task that is still running. */
  open?: boolean;
}

export function StepList({ name, steps, index, onChoose, open }: Properties): ReactNode {
  return (
    <ol aria-label={name} className="card bg-page p-1">
      {range(steps.length + (open ? 0 : 1)).map((position) => {
        const listed = steps[position];
        return (
          <li key={position}>
            <button
              type="button"
              aria-current={position === index ? "step" : undefined}
              onClick={() => onChoose(position)}
              className="row"
            >
              <span className="w-4 shrink-0 text-right text-muted text-xs">
                {listed && position + 1}
              </span>
              <span className="truncate">{listed ? stepSummary(listed) : "Final screen"}</span>
            </button>
          </li>
        );
      })}
    </ol>
  );
}
