import type { WriteVerdict } from "@tandem/core/serving";
import type { ReactNode } from "react";
import { Badge } from "#ui/badge.tsx";
import { Section } from "#ui/headings.tsx";
import { Moment } from "#ui/moment.tsx";
import { criticScore } from "./critic-score.ts";
import { RequestList } from "./request-list.tsx";
import type { TaskView } from "./view.ts";

const verdictTexts: Record<WriteVerdict, string> = {
  approved: "Approved",
  declined: "Declined",
  expired: "Not sent: nobody answered in time",
  "dry-run": "Not sent: a dry run",
  vetoed: "Not sent: the critic vetoed it",
};

/** The writes that no longer wait, and who answered each. */
export function WriteList({ writes }: { writes: TaskView["writes"] }): ReactNode {
  if (writes.length === 0) return null;
  return (
    <Section title="Writes">
      <ol aria-label="Writes" className="flex flex-col gap-2">
        {writes.map(({ id, step, critique, requests, verdict, answeredBy, answeredAt }) => (
          <li key={id} className="card flex flex-col gap-2 p-3">
            <div className="flex flex-wrap items-center gap-2 text-muted">
              Step {step + 1}
              <Badge tone={verdict === "approved" ? "good" : "warn"}>
                {verdict ? verdictTexts[verdict] : "Not sent: the task ended first"}
              </Badge>
              {answeredBy && answeredAt && (
                <span>
                  by {answeredBy}, <Moment at={answeredAt} />
                </span>
              )}
              {critique && <span className="ml-auto">Critic's score: {criticScore(critique)}</span>}
            </div>
            <RequestList requests={requests} />
          </li>
        ))}
      </ol>
    </Section>
  );
}
