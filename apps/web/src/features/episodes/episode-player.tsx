"use client";

import type { Episode } from "@tandem/core/agents";
import { at } from "@tandem/core/common";
import { Pause, Play, SkipForward } from "lucide-react";
import Link from "next/link";
import { useRouter, useSearchParams } from "next/navigation";
import { type ReactNode, useState } from "react";
import { preload } from "react-dom";
import { ActionMarks } from "#features/screens/action-marks.tsx";
import { DownloadLinks } from "#features/screens/download-links.tsx";
import { ScreenView } from "#features/screens/screen-view.tsx";
import { screenshotAddress } from "#features/screens/screenshot-address.ts";
import { useScreenshot } from "#features/screens/use-screenshot.ts";
import { usedWidthOf } from "#features/screens/used-width.ts";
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
import { usePlayback } from "./use-playback.ts";

interface Properties {
  episode: Episode;
  /** The address of the episode to go on to. */
  next?: string;
}

const HEIGHT_DVH = 72;

/** Shows each step on the screen that the agent saw, and then the screen that it left. */
export function EpisodePlayer({ episode, next }: Properties): ReactNode {
  const router = useRouter();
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
  const [isPlaying, setPlaying] = usePlayback({
    index,
    isLast: !step,
    isLoading: useScreenshot(screen.image).isLoading,
    advance() {
      if (step) return setIndex(index + 1);
      // Replaced, so that Back leads to the list however many have played.
      if (next) return router.replace(next, { scroll: false });
      setPlaying(false);
    },
  });

  function togglePlayback(): void {
    if (!isPlaying && !step) setIndex(0);
    pick(undefined);
    setPlaying(!isPlaying);
  }
  function pick(candidate: number | undefined): void {
    setPlaying(false);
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

  // The frame is as wide as the screen can be at its height, and the steps take the rest.
  const cropWidth = usedWidthOf({ ...episode, steps, finalScreen });
  const { width = 4, height = 3 } = finalScreen;
  const frame = `max(22rem, ${(HEIGHT_DVH * Math.min(width, cropWidth ?? width)) / height}dvh)`;
  const side = steps.some(({ candidates }) => candidates) ? "28rem" : "20rem";
  const upcoming = (steps[index + 1]?.screen ?? finalScreen).image;
  if (upcoming) preload(screenshotAddress(upcoming), { as: "image" });

  return (
    <>
      {attempts.length > 1 && (
        <AttemptPicker attempts={attempts} index={attempt} onChoose={showAttempt} />
      )}
      <div
        className="grid items-start gap-6 max-lg:grid-cols-1!"
        style={{ gridTemplateColumns: `minmax(0, ${frame}) minmax(${side}, 1fr)` }}
      >
        <div className="flex flex-col gap-3">
          <ScreenView
            screen={screen}
            name={title}
            heightDvh={HEIGHT_DVH}
            cropWidth={cropWidth}
            showElements={showElements}
            tags={nameTags(named, screen)}
          >
            {named.map(({ name, ...mark }) => (
              <ActionMarks key={name} screen={screen} {...mark} />
            ))}
            {step?.action && <ActionMarks action={step.action} screen={screen} />}
          </ScreenView>
          <div className="flex flex-wrap items-center gap-2">
            <button type="button" className="button w-20" onClick={togglePlayback}>
              {isPlaying ? <Pause size={13} /> : <Play size={13} />}
              {isPlaying ? "Pause" : "Play"}
            </button>
            <Stepper noun="step" index={index} count={steps.length + 1} onMove={show} />
            {next && (
              <Link className="button" href={next} prefetch={false} scroll={false}>
                Next episode
                <SkipForward size={13} />
              </Link>
            )}
          </div>
          <div>
            {screen.image ? (
              <label className="flex w-fit items-center gap-2 text-muted">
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
          <div aria-live={isPlaying ? "off" : "polite"}>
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
      <DataChanges attempt={at(attempts, attempt)} />
    </>
  );
}
