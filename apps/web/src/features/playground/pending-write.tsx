import type { ReactNode } from "react";
import { stepSummary } from "#features/episodes/step-details.tsx";
import { ActionMarks } from "#features/screens/action-marks.tsx";
import { ScreenView } from "#features/screens/screen-view.tsx";
import { Facts } from "#ui/facts.tsx";
import { Section } from "#ui/headings.tsx";
import { Moment } from "#ui/moment.tsx";
import { AnswerButtons } from "./answer-buttons.tsx";
import { criticScore } from "./critic-score.ts";
import { RequestList } from "./request-list.tsx";
import type { TaskView } from "./view.ts";

interface Properties {
  taskId: string;
  pending: NonNullable<TaskView["pending"]>;
  mayAnswer: boolean;
}

/** The write that a task waits with. */
export function PendingWrite({ taskId, pending, mayAnswer }: Properties): ReactNode {
  const { id, step, url, screen, action, critique, requests, expiresAt } = pending;
  return (
    <Section title="Waiting for approval" aside="This has not been sent">
      <div className="card grid items-start gap-4 border-warn p-3 lg:grid-cols-[minmax(0,1fr)_24rem]">
        <div className="flex min-w-0 flex-col gap-3">
          <p className="truncate font-mono text-muted text-xs">{url}</p>
          <ScreenView screen={screen} name="The screen before the action">
            <ActionMarks action={action} screen={screen} />
          </ScreenView>
        </div>
        <div className="flex min-w-0 flex-col gap-4">
          <Facts
            facts={{
              [`Step ${step + 1}`]: stepSummary({ action, screen }),
              "Critic's score": critique && criticScore(critique),
              "Answer by": expiresAt && (
                <>
                  <Moment at={expiresAt} as="clock" />, or it is declined
                </>
              ),
            }}
          />
          <RequestList requests={requests} />
          {mayAnswer ? (
            <AnswerButtons key={id} id={taskId} pendingId={id} />
          ) : (
            <p className="text-muted">A member can approve or decline it.</p>
          )}
        </div>
      </div>
    </Section>
  );
}
