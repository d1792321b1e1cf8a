"use client";

import type { Episode } from "@tandem/core/agent";
import { range } from "@tandem/core/common";
import { ChevronLeft, ChevronRight } from "lucide-react";
import { useSearchParams } from "next/navigation";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { preload } from "react-dom";
import { ActionMarks } from "#features/screens/action-marks.tsx";
import { ScreenView, screenshotAddress } from "#features/screens/screen-view.tsx";
import { rememberInAddress } from "#ui/address.ts";
import { Facts } from "#ui/facts.tsx";
import { Section } from "#ui/headings.tsx";
import { endingTexts, StepDetails, stepSummary } from "./step-details.tsx";

const moves: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

/** Shows each step on the screen that the agent saw, and then the screen that it left. */
export function EpisodePlayer({ episode }: { episode: Episode }): ReactNode {
  const { steps, finalScreen, ending, reward } = episode;
  const within = (index: number): number => Math.max(0, Math.min(steps.length, index));
  const asked = Math.trunc(Number(useSearchParams().get("step"))) || 1;
  const [index, setIndex] = useState(within(asked - 1));
  const [showElements, setShowElements] = useState(false);
  const step = steps[index];
  const screen = step?.screen ?? finalScreen;
  const title = step ? `Step ${index + 1} of ${steps.length}` : "Final screen";

  const upcoming = (steps[index + 1]?.screen ?? finalScreen).image;
  if (upcoming) preload(screenshotAddress(upcoming), { as: "image" });

  function show(next: number): void {
    setIndex(within(next));
    rememberInAddress("step", String(within(next) + 1));
  }

  const onKey = useEffectEvent((event: KeyboardEvent): void => {
    const move = moves[event.key];
    if (move && !event.altKey && !event.metaKey && !event.ctrlKey) show(index + move);
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKey(event);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);

  return (
    <div className="grid items-start gap-6 lg:grid-cols-[minmax(0,1fr)_20rem]">
      <div className="card flex flex-col gap-3 bg-panel p-3">
        <ScreenView screen={screen} name={title} showElements={showElements}>
          {step?.action && <ActionMarks action={step.action} screen={screen} />}
        </ScreenView>
        <div className="flex items-center gap-2">
          <button
            type="button"
            className="button px-2"
            aria-label="Previous step"
            disabled={index === 0}
            onClick={() => show(index - 1)}
          >
            <ChevronLeft size={15} />
          </button>
          <button
            type="button"
            className="button px-2"
            aria-label="Next step"
            disabled={!step}
            onClick={() => show(index + 1)}
          >
            <ChevronRight size={15} />
          </button>
          <span className="mr-auto text-muted text-xs">or use the arrow keys</span>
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
