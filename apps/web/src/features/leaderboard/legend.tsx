import type { ReactNode } from "react";

const terms = {
  "≈ 1":
    "Within noise of the entry of that rank: the 95% interval of their difference, on the same items, takes in zero. The range under a score is its own 95% interval.",
  Training:
    "An agent that trained on a board's own tasks or split does not show there how it does on new ones. What a pretrained model had seen is unknown.",
  "Cost, latency":
    "What endpoints charge for the whole evaluation, in US dollars, and the time in the agent's models for one step.",
  Declared:
    "The sender's word. Submitted predictions and outside agents are scored by the lab, which cannot see how they were made.",
};

export function Legend(): ReactNode {
  return (
    <dl className="grid gap-x-6 gap-y-2 border-line border-t pt-4 text-muted text-xs sm:grid-cols-2">
      {Object.entries(terms).map(([term, meaning]) => (
        <div key={term}>
          <dt className="font-medium text-ink">{term}</dt>
          <dd>{meaning}</dd>
        </div>
      ))}
    </dl>
  );
}
