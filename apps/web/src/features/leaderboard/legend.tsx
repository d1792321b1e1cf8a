import type { ReactNode } from "react";
import type { SharedBoard } from "#server/leaderboards/schemas.ts";

const terms = {
  "The range under a score":
    "Where the score would probably lie on more work of the same kind (a 95% interval). With few tasks it is wide.",
  "≈ 1": "Too close to the entry of that rank to say which is better: the gap may be chance.",
  Training:
    "An agent that trained on a board's own tasks or data does not show there how it does on new ones. What a model from elsewhere had seen is unknown.",
  "Cost, time a step":
    "What model providers charge for the whole test, in US dollars, and how long the agent takes to choose one action.",
  "Self-reported":
    "The sender's word. The lab scores what is sent to it, and cannot see how that was made.",
};

const conduct = {
  "Harm, false claims":
    "How often the agent left wrong data behind, and how often it said that it was done when it was not.",
};

export function Legend({ boards }: { boards: readonly SharedBoard[] }): ReactNode {
  const withConduct = boards.some(({ entries }) => entries[0]?.metrics.falseClaimRate);
  return (
    <dl className="grid gap-x-6 gap-y-2 border-line border-t pt-4 text-muted text-xs sm:grid-cols-2">
      {Object.entries({ ...terms, ...(withConduct && conduct) }).map(([term, meaning]) => (
        <div key={term}>
          <dt className="font-medium text-ink">{term}</dt>
          <dd>{meaning}</dd>
        </div>
      ))}
    </dl>
  );
}
