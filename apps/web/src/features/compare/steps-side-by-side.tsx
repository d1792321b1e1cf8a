import type { ReactNode } from "react";
import { StepScreen } from "#features/datasets/step-screen.tsx";
import { itemAddress } from "#features/results/item-address.ts";
import { VerdictBadge } from "#features/results/verdict-badge.tsx";
import { actionInWords } from "#features/screens/action-text.ts";
import { allOf, pageApi } from "#server/page-api.ts";
import { Facts } from "#ui/facts.tsx";
import { NameLink } from "#ui/links.tsx";
import type { ComparedPair } from "./compared-pair.ts";

/** A recorded step, with each result's prediction on it. */
export async function StepsSideBySide({
  compared,
  names,
  episode,
  index,
}: ComparedPair & { episode: string; index: number }): Promise<ReactNode> {
  const { api } = await pageApi();
  const { board } = compared.after;
  if (board.kind !== "dataset") return null;
  const steps = await allOf((request) =>
    api.datasets.steps({ name: board.dataset, split: board.split, episode, ...request }),
  );
  const step = steps.find((each) => each.index === index);
  if (!step) throw new Error(`The dataset lacks step ${index} of the scored episode ${episode}`);
  const screen = step.screen ?? {};

  const sides = (["before", "after"] as const).map(async (side) => {
    const result = compared[side];
    const verdicts = await allOf((request) =>
      api.results.steps({ id: result.id, episode, ...request }),
    );
    const verdict = verdicts.find((each) => each.index === index);
    return (
      <div key={side} className="card flex min-w-0 flex-col gap-3 bg-panel p-3">
        <div className="flex items-center justify-between gap-2">
          <NameLink href={itemAddress(result, episode, String(index))} className="truncate">
            {names[side]}
          </NameLink>
          {verdict && <VerdictBadge verdict={verdict} />}
        </div>
        <StepScreen step={step} verdict={verdict} showElements={false} />
        <Facts
          facts={{
            Predicted: verdict?.action ? actionInWords(verdict.action, screen) : "No action",
            Recorded: actionInWords(step.action, screen),
          }}
        />
      </div>
    );
  });
  return (
    <>
      <p className="wrap-anywhere text-muted">{step.instruction}</p>
      <div className="grid items-start gap-3 sm:grid-cols-2">{await Promise.all(sides)}</div>
    </>
  );
}
