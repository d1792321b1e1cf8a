"use client";

import type { Screen } from "@tandem/core/gui";
import type { TaskStep } from "@tandem/core/serving";
import { useSearchParams } from "next/navigation";
import { type ReactNode, useState } from "react";
import { StepDetails } from "#features/episodes/step-details.tsx";
import { StepList } from "#features/episodes/step-list.tsx";
import { ActionMarks } from "#features/screens/action-marks.tsx";
import { ScreenView } from "#features/screens/screen-view.tsx";
import { rememberInAddress } from "#ui/address.ts";
import { Section } from "#ui/headings.tsx";
import { Stepper } from "#ui/stepper.tsx";

interface Properties {
  steps: readonly TaskStep[];
  /** Present once it has run to its end. */
  final?: { url: string; screen: Screen };
}

/** Follows the newest screen until the reader picks one. */
export function TaskPlayer({ steps, final }: Properties): ReactNode {
  const [picked, setPicked] = useState(Math.trunc(Number(useSearchParams().get("step"))) || 0);
  const count = steps.length + (final ? 1 : 0);
  const index = (picked > 0 ? Math.min(picked, count) : count) - 1;
  const step = steps[index];
  const shown = step ?? final;
  if (!shown) return null;
  const { url, screen } = shown;
  const title = step ? `Step ${index + 1} of ${steps.length}` : "Final screen";

  function show(position: number): void {
    setPicked(position + 1);
    rememberInAddress("step", String(position + 1));
  }

  return (
    <div className="grid items-start gap-6 lg:grid-cols-[minmax(0,1fr)_20rem]">
      <div className="card flex flex-col gap-3 bg-panel p-3">
        <p className="truncate font-mono text-muted text-xs">{url}</p>
        <ScreenView screen={screen} name={title}>
          {step?.action && <ActionMarks action={step.action} screen={screen} />}
        </ScreenView>
        <div className="flex flex-wrap items-center gap-2">
          <Stepper noun="step" index={index} count={count} onMove={show} />
          {!screen.image && (
            <span className="text-muted text-xs">No screenshot is kept once a secret is typed</span>
          )}
        </div>
      </div>
      <div className="flex min-w-0 flex-col gap-5">
        <StepList name="Steps" steps={steps} index={index} onChoose={show} open={!final} />
        {step && (
          <div aria-live="polite">
            <Section title={title}>
              <StepDetails step={step} />
            </Section>
          </div>
        )}
      </div>
    </div>
  );
}
