import type { Attempt, Ending, PlayedStep } from "@tandem/core/agents";
import { actionValue } from "@tandem/core/gui";
import type { ReactNode } from "react";
import { targetOf } from "#features/screens/action-marks.tsx";
import { ShownElements } from "#features/screens/shown-elements.tsx";
import { Facts } from "#ui/facts.tsx";
import { percent, quoted } from "#ui/format.ts";
import { RawOutput } from "./raw-output.tsx";

export const endingTexts: Record<Ending, string> = {
  "page-failed": "The page broke, which ended the episode.",
  checked: "The task's checker ended it",
  finished: "The agent said that it had finished",
  "gave-up": "The agent gave up",
  "step-limit": "It ran out of steps",
  stuck: "The agent had no action to take",
  vetoed: "Its critic rejected an action, whose write was not sent",
};

export function stepSummary({ action, plan, screen }: PlayedStep): string {
  if (!action) return "No action";
  const target = targetOf(action, screen);
  const subject =
    quoted(actionValue(action)) ||
    target?.text ||
    target?.label ||
    plan?.description ||
    target?.role;
  return `${action.type.replace("_", " ")} ${subject ?? ""}`;
}

export function EndingDetails({ attempt }: { attempt: Attempt }): ReactNode {
  const { ending, failure, answer, reason, reward } = attempt;
  return (
    <Facts
      facts={{
        Ending: endingTexts[ending],
        Cause: failure && <span className="text-bad">{failure}</span>,
        "It said": answer,
        "Why it failed": reason,
        Reward: String(Number(reward.toFixed(3))),
      }}
    />
  );
}

export function StepDetails({ step }: { step: PlayedStep }): ReactNode {
  const { plan, grounding, critique, action, screen, refusal, unparsable } = step;
  const target = action && targetOf(action, screen);
  return (
    <div className="flex flex-col gap-3">
      <Facts
        facts={{
          Page: screen.title,
          Plan: plan && [plan.type, quoted(plan.value)].join(" "),
          "Its target": plan?.description,
          "Its destination": plan?.destination,
          Planner: plan?.probability !== undefined && `${percent(plan.probability)} probability`,
          // The grounder reports a log-probability.
          Grounder:
            grounding?.confidence !== undefined &&
            `${percent(Math.exp(grounding.confidence))} confidence`,
          Action: action
            ? [action.type, quoted(actionValue(action))].join(" ")
            : "None could be made",
          Point: action && "point" in action && action.point?.map(Math.round).join(", "),
          Element: target && [target.role, quoted(target.text || target.label)].join(" "),
          Refused: refusal && <span className="text-bad">{refusal}</span>,
          Unparsable: unparsable && <span className="text-bad">{unparsable}</span>,
        }}
      />
      <ShownElements screen={screen} shown={step.shown} />
      <RawOutput author="planner" written={step} />
      <RawOutput author="grounder" written={grounding} />
      <RawOutput author="critic" written={critique} />
    </div>
  );
}
