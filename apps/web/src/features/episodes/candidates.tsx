import type { PlayedStep } from "@tandem/core/agents";
import { type ReactNode, useId } from "react";
import { actionInWords, actionText } from "#features/screens/action-text.ts";
import { CritiqueBadge } from "#features/screens/critique-badge.tsx";
import { CORRECTION, HIT, MARK, MISS } from "#features/screens/marks.tsx";
import { Badge } from "#ui/badge.tsx";
import { percent, quoted } from "#ui/format.ts";
import type { NamedAction } from "./candidate-tags.tsx";

/** The candidate that ran. -1 for none. */
export function takenCandidate({ action: taken, candidates = [] }: PlayedStep): number {
  return candidates.findIndex(
    ({ action }) => action && taken && actionText(action) === actionText(taken),
  );
}

/** Every candidate by its number, and the chosen one's correction. */
export function namedCandidates(step: PlayedStep, chosen: number): NamedAction[] {
  const { candidates = [] } = step;
  const taken = takenCandidate(step);
  const numbered = candidates.flatMap(({ action, critique }, index) => {
    if (!action) return [];
    const judged = critique && (critique.accepted ? HIT : MISS);
    return [
      { name: `${index + 1}${index === taken ? " ran" : ""}`, action, colour: judged ?? MARK },
    ];
  });
  const action = candidates[chosen]?.critique?.correction;
  if (!action) return numbered;
  return [...numbered, { name: `Correction of ${chosen + 1}`, action, colour: CORRECTION }];
}

interface Properties {
  step: PlayedStep;
  chosen: number;
  onChoose(index: number): void;
}

export function CandidateList({ step, chosen, onChoose }: Properties): ReactNode {
  const { candidates = [], screen } = step;
  const group = useId();
  const taken = takenCandidate(step);
  return (
    <ol aria-label="Candidates" className="card divide-y divide-line overflow-hidden">
      {[...candidates.entries()].map(([index, { plan, action, critique, unparsable }]) => (
        <li key={index}>
          <label className="grid cursor-pointer grid-cols-[auto_auto_minmax(0,1fr)_auto] items-start gap-2 px-3 py-2 hover:bg-panel has-checked:bg-accent/5">
            <input
              type="radio"
              name={group}
              className="mt-0.5 accent-accent"
              checked={index === chosen}
              onChange={() => onChoose(index)}
            />
            <span className="font-medium">{index + 1}</span>
            <span className="wrap-anywhere flex flex-col gap-0.5">
              <span className="font-medium">
                {action ? actionInWords(action, screen) : "No action could be made"}{" "}
                {index === taken && <Badge tone="accent">Ran</Badge>}
              </span>
              {plan && (
                <span className="text-muted text-xs">
                  Plan: {[plan.type, quoted(plan.value), plan.description].join(" ")}
                  {plan.probability !== undefined && ` · ${percent(plan.probability)}`}
                </span>
              )}
              {unparsable && <span className="text-bad text-xs">{unparsable}</span>}
              {critique?.correction && (
                <span className="text-warn text-xs">
                  Correction: {actionInWords(critique.correction, screen)}
                </span>
              )}
            </span>
            {critique && (
              <span className="flex items-center gap-2">
                <span title="The critic's score">{critique.score.toFixed(2)}</span>
                <CritiqueBadge critique={critique} />
              </span>
            )}
          </label>
        </li>
      ))}
    </ol>
  );
}
