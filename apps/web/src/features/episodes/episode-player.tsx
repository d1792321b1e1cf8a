"use client";

import type { Episode } from "@tandem/core/agent";
import { range } from "@tandem/core/common";
import { type ReactNode, useState } from "react";
import { preload } from "react-dom";
import { ActionMarks } from "#features/screens/action-marks.tsx";
import { ScreenView, screenshotAddress } from "#features/screens/screen-view.tsx";
import { Facts } from "#ui/facts.tsx";
import { Section } from "#ui/headings.tsx";
import { Stepper } from "#ui/stepper.tsx";
import { usePosition } from "#ui/use-position.ts";
import { endingTexts, StepDetails, stepSummary } from "./step-details.tsx";

/** Shows each step on the screen that the agent saw, and then the screen that it left. */
export function EpisodePlayer({ episode }: { episode: Episode }): ReactNode {
  const { steps, finalScreen, ending, reward } = episode;
  const [index, show] = usePosition("step", steps.length + 1);
  const [showElements, setShowElements] = useState(false);
  const step = steps[index];
  const screen = step?.screen ?? finalScreen;
  const title = step ? `Step ${index + 1} of ${steps.length}` : "Final screen";

  const upcoming = (steps[index + 1]?.screen ?? finalScreen).image;
  if (upcoming) preload(screenshotAddress(upcoming), { as: "image" });

  return (
    <div className="grid items-start gap-6 lg:grid-cols-[minmax(0,1fr)_20rem]">
      <div className="card flex flex-col gap-3 bg-panel p-3">
        <ScreenView screen={screen} name={title} showElements={showElements}>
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
        <ol aria-label="Steps" className="card p-1">
          {range(steps.length + 1).map((position) => {
            const listed = steps[position];
            return (
              <li key={position}>
                <button
                  type="button"
                  aria-current={position === index ? "step" : undefined}
                  onClick={() => show(position)}
                  className="flex h-7 w-full cursor-pointer items-center gap-2 rounded px-2 text-left hover:bg-panel aria-[current]:bg-accent/10 aria-[current]:text-accent"
                >
                  <span className="w-4 shrink-0 text-right text-muted text-xs">
                    {listed && position + 1}
                  </span>
                  <span className="truncate">{listed ? stepSummary(listed) : "Final screen"}</span>
                </button>
              </li>
            );
          })}
        </ol>
        <div aria-live="polite">
          <Section title={title}>
            {step ? (
              <StepDetails step={step} />
            ) : (
              <Facts
                facts={{ Ending: endingTexts[ending], Reward: String(Number(reward.toFixed(3))) }}
              />
            )}
          </Section>
        </div>
      </div>
    </div>
  );
}
