import type { Rule } from "@tandem/core/agents";
import type { RuleEvidence } from "@tandem/core/learning";
import type { ReactNode } from "react";
import { counted } from "#ui/format.ts";
import { TextLink } from "#ui/links.tsx";

interface Properties {
  rule: Rule;
  evidence: RuleEvidence;
}

function inWords({ rule, evidence: { successes, waited, failures, broke } }: Properties): string {
  const succeeded = counted(successes, "successful episode");
  if (rule.kind === "never")
    return `All ${broke} episodes that used it did harm. None of ${succeeded} used it.`;
  const kept =
    waited === successes
      ? `All ${succeeded} went in this order.`
      : `${waited} of ${succeeded} went in this order, and none broke it.`;
  if (broke > 0) return `${kept} ${broke} of ${counted(failures, "failed episode")} broke it.`;
  const untested = failures > 0 ? "No failed episode got that far" : "No episode failed";
  return `${kept} ${untested}, so it may be only a habit.`;
}

export function SuggestionEvidence({ rule, evidence }: Properties): ReactNode {
  const { jobs, waitedExamples, brokeExamples } = evidence;
  const examples = Object.entries({
    "Kept it": waitedExamples,
    [rule.kind === "never" ? "Did harm" : "Broke it"]: brokeExamples,
  });
  return (
    <>
      <p className="wrap-anywhere text-muted">
        <span className="text-ink">
          On {rule.site}
          {jobs.length > 1 && `, from ${jobs.length} jobs`}.
        </span>{" "}
        {inWords({ rule, evidence })}
      </p>
      <div className="flex flex-wrap gap-x-5 gap-y-1 text-muted text-xs">
        {examples.map(
          ([title, cases]) =>
            cases.length > 0 && (
              <p key={title} className="flex flex-wrap gap-x-2">
                {title}:
                {cases.map(({ episode, seed, step }) => (
                  <TextLink key={episode} href={`/episodes/${episode}?step=${step + 1}`}>
                    seed {seed}
                  </TextLink>
                ))}
              </p>
            ),
        )}
      </div>
    </>
  );
}
