"use client";

import type { Episode } from "@tandem/core/agents";
import { at } from "@tandem/core/common";
import clsx from "clsx";
import { useSearchParams } from "next/navigation";
import { type ReactNode, useState } from "react";
import { preload } from "react-dom";
import { ActionMarks } from "#features/screens/action-marks.tsx";
import { DownloadLinks } from "#features/screens/download-links.tsx";
import { ScreenView, screenshotAddress } from "#features/screens/screen-view.tsx";
import { rememberInAddress } from "#ui/address.ts";
import { Section } from "#ui/headings.tsx";
import { Stepper } from "#ui/stepper.tsx";
import { usePosition } from "#ui/use-position.ts";
import { AttemptPicker } from "./attempt-picker.tsx";
import { nameTags } from "./candidate-tags.tsx";
import { CandidateList, namedCandidates, takenCandidate } from "./candidates.tsx";
import { DataChanges } from "./data-changes.tsx";
import { RawOutput } from "./raw-output.tsx";
import { EndingDetails, StepDetails } from "./step-details.tsx";
import { StepList } from "./step-list.tsx";

/** Shows each step on the screen that the agent saw, and then the screen that it left. */
export function EpisodePlayer({ episode }: { episode: Episode }): ReactNode {
  const attempts = [...(episode.failedAttempts ?? []), episode];
  const [attempt, setAttempt] = usePosition("attempt", attempts.length, attempts.length - 1);
  const { steps, finalScreen } = at(attempts, attempt);
  const [index, setIndex] = usePosition("step", steps.length + 1);
  const [picked, setPicked] = useState(Number(useSearchParams().get("candidate") ?? 0) - 1);
  const [showElements, setShowElements] = useState(false);
  const step = steps[index];
  const screen = step?.screen ?? finalScreen;
  const title = step ? `Step ${index + 1} of ${steps.length}` : "Final screen";
  const chosen = step?.candidates?.[picked] ? picked : step ? takenCandidate(step) : -1;
  const named = step ? namedCandidates(step, chosen) : [];

  function pick(candidate: number | undefined): void {
    setPicked(candidate ?? -1);
    rememberInAddress("candidate", candidate === undefined ? undefined : String(candidate + 1));
  }
  function show(position: number): void {
    setIndex(position);
    pick(undefined);
  }
  function showAttempt(position: number): void {
    setAttempt(position);
    show(0);
  }

  const upcoming = (steps[index + 1]?.screen ?? finalScreen).image;
  if (upcoming) preload(screenshotAddress(upcoming), { as: "image" });

  return (
    <>
      {attempts.length > 1 && (
        <AttemptPicker attempts={attempts} index={attempt} onChoose={showAttempt} />
      )}
      <DataChanges attempt={at(attempts, attempt)} />
      <div
        className={clsx(
          "grid items-start gap-6",
          steps.some(({ candidates }) => candidates)
            ? "lg:grid-cols-[minmax(0,1fr)_28rem]"
            : "lg:grid-cols-[minmax(0,1fr)_20rem]",
        )}
      >
        <div className="card flex flex-col gap-3 bg-panel p-3">
          <ScreenView
            screen={screen}
            name={title}
            showElements={showElements}
            tags={nameTags(named, screen)}
          >
            {named.map(({ name, ...mark }) => (
              <ActionMarks key={name} screen={screen} {...mark} />
            ))}
            {step?.action && <ActionMarks action={step.action} screen={screen} />}
          </ScreenView>
          <div className="flex items-center gap-2">
            <Stepper noun="step" index={index} count={steps.length + 1} onMove={show} />
            {screen.image ? (
              <label className="flex items-center gap-2 text-muted">
                <input
                  type="checkbox"
                  className="accent-accent"
                  checked={showElements}
                  onChange={({ target }) => setShowElements(target.checked)}
                />
                Outline the elements
              </label>
            ) : (
              <span className="text-muted text-xs">
                No screenshot was kept: these are the elements
              </span>
            )}
          </div>
        </div>
        <div className="flex min-w-0 flex-col gap-5">
          <StepList name="Steps" steps={steps} index={index} onChoose={show} />
          {step?.candidates && (
            <Section title="Candidates" aside="In the planner's order, with the critic's score">
              <CandidateList step={step} chosen={chosen} onChoose={pick} />
              {chosen !== takenCandidate(step) && (
                <RawOutput author="planner" written={step.candidates[chosen]} />
              )}
            </Section>
          )}
          {screen.downloads && (
            <Section title="Downloads">
              <DownloadLinks downloads={screen.downloads} />
            </Section>
          )}
          <div aria-live="polite">
            <Section title={title}>
              {step ? (
                <StepDetails step={step} />
              ) : (
                <EndingDetails attempt={at(attempts, attempt)} />
              )}
            </Section>
          </div>
        </div>
      </div>
    </>
  );
}
