import type { Attempt } from "@tandem/core/agents";
import type { ReactNode } from "react";
import { ActionMarks } from "#features/screens/action-marks.tsx";
import { ScreenView } from "#features/screens/screen-view.tsx";
import { EndingDetails, StepDetails } from "./step-details.tsx";
import { StepList } from "./step-list.tsx";

interface Properties {
  title: string;
  attempt: Attempt;
  /** Past the last step, it shows the final screen. */
  index: number;
  cropWidth?: number;
  onChoose(index: number): void;
}

/** One of several episodes that stand side by side: a step's screen, the steps, and its details. */
export function EpisodeFrame({
  title,
  attempt,
  index,
  cropWidth,
  onChoose,
}: Properties): ReactNode {
  const { steps, finalScreen } = attempt;
  const step = steps[index];
  const screen = step?.screen ?? finalScreen;
  return (
    <>
      <ScreenView
        screen={screen}
        cropWidth={cropWidth}
        name={`${title}: ${step ? `step ${index + 1}` : "final screen"}`}
      >
        {step?.action && <ActionMarks action={step.action} screen={screen} />}
      </ScreenView>
      <StepList
        name={`Steps of ${title}`}
        steps={steps}
        index={Math.min(index, steps.length)}
        onChoose={onChoose}
      />
      {step ? <StepDetails step={step} /> : <EndingDetails attempt={attempt} />}
    </>
  );
}
