import type { LabelSource } from "@tandem/core/agents";
import { type Action, type Screen, summariseHistory } from "@tandem/core/gui";
import type { ReactNode } from "react";
import { ActionMarks, spotsOf, targetOf } from "#features/screens/action-marks.tsx";
import { actionInWords } from "#features/screens/action-text.ts";
import { CritiqueBadge } from "#features/screens/critique-badge.tsx";
import { BoxMark, CORRECTION, MARK } from "#features/screens/marks.tsx";
import { ScreenView } from "#features/screens/screen-view.tsx";
import { datasetAddress } from "#ui/address.ts";
import { Badge } from "#ui/badge.tsx";
import { Facts } from "#ui/facts.tsx";
import { Section } from "#ui/headings.tsx";
import { TextLink } from "#ui/links.tsx";
import { Moment } from "#ui/moment.tsx";
import type { ReviewCase } from "./load-cases.ts";

const givers: Record<LabelSource, string> = {
  person: "a person",
  model: "a model",
  checker: "a checker",
  dataset: "the dataset",
};

function Answer({ right }: { right: boolean }): ReactNode {
  return <Badge tone={right ? "good" : "bad"}>{right ? "Right" : "Wrong"}</Badge>;
}

/** An action that names its element gets only an outline: a dot would hide the text to be judged. */
function Mark(mark: { action: Action; screen: Screen; colour: string }): ReactNode {
  const { action, screen, colour } = mark;
  const box = "element" in action && action.element && targetOf(action, screen)?.box;
  return box ? <BoxMark box={box} colour={colour} /> : <ActionMarks {...mark} />;
}

export function CaseView({ review }: { review: ReviewCase }): ReactNode {
  const { label, observation, datasetId, experimentId, settledAs, settledBy, settledAt } = review;
  const { instruction, stepInstruction, history, screen } = observation;
  const { action, critique } = label;
  const correction = critique?.correction;
  const drawn = [
    ...(correction
      ? [{ name: "The critic's correction", action: correction, colour: CORRECTION }]
      : []),
    { name: "The proposed action", action, colour: MARK },
  ];
  const targetBox = targetOf(action, screen)?.box;
  const focus = [
    ...(targetBox ? [targetBox] : []),
    ...drawn.toReversed().flatMap((each) => spotsOf(each.action)),
  ];
  return (
    <div className="grid items-start gap-6 lg:grid-cols-[minmax(0,1fr)_26rem]">
      <div className="card flex flex-col gap-3 bg-panel p-3">
        <ScreenView screen={screen} name="The screen" focus={focus}>
          {drawn.map(({ name, ...mark }) => (
            <Mark key={name} screen={screen} {...mark} />
          ))}
        </ScreenView>
        <div className="flex flex-wrap gap-x-4 text-muted text-xs">
          {drawn.toReversed().map(({ name, colour }) => (
            <span key={name} className="flex items-center gap-1.5">
              <span className="size-3 border-2 bg-paper" style={{ borderColor: colour }} />
              {name}
            </span>
          ))}
          {!screen.image && <span className="ml-auto">No screenshot: these are the elements</span>}
        </div>
      </div>
      <div aria-live="polite" className="flex min-w-0 flex-col gap-5">
        <Section title="Instruction">
          <p className="wrap-anywhere text-base">{instruction}</p>
          {stepInstruction && <p className="wrap-anywhere">This step: {stepInstruction}</p>}
        </Section>
        <Section title="So far">
          <p className="wrap-anywhere whitespace-pre-line text-muted">
            {summariseHistory(history, observation.historyTargets)}
          </p>
        </Section>
        <Section title={settledAs === null ? "Is this action right?" : "The proposed action"}>
          <p className="wrap-anywhere rounded-md bg-accent/10 px-3 py-2 font-medium text-accent text-base">
            {actionInWords(action, screen)}
          </p>
        </Section>
        <Facts
          facts={{
            Critic: critique && (
              <>
                <CritiqueBadge critique={critique} /> with a score of {critique.score.toFixed(2)}
              </>
            ),
            "Its correction": correction && (
              <span className="text-warn">{actionInWords(correction, screen)}</span>
            ),
            Judge: (
              <>
                <Answer right={label.right} /> according to {givers[label.source]}
              </>
            ),
            Settled: settledAs !== null && (
              <>
                <Answer right={settledAs} /> according to {settledBy ?? "you"}
                {settledAt && (
                  <span className="ml-2 text-muted">
                    <Moment at={new Date(settledAt)} />
                  </span>
                )}
              </>
            ),
            Step: `${label.episode}, index ${label.index}`,
            From: (
              <span className="flex gap-3">
                <TextLink href={datasetAddress(datasetId)}>Its dataset</TextLink>
                {experimentId && <TextLink href={`/experiments/${experimentId}`}>Its run</TextLink>}
              </span>
            ),
          }}
        />
      </div>
    </div>
  );
}
