import { referenceBoxes } from "@tandem/core/agents";
import type { Step } from "@tandem/core/gui";
import type { ScoredStep } from "@tandem/core/scoring";
import type { ReactNode } from "react";
import { ActionMarks, spotsOf } from "#features/screens/action-marks.tsx";
import { BoxMark, HIT, MISS } from "#features/screens/marks.tsx";
import { ScreenView } from "#features/screens/screen-view.tsx";

interface Properties {
  step: Step;
  verdict: ScoredStep | undefined;
  showElements: boolean;
}

/** A step's reference boxes and action on its screen, and a result's prediction if there is one. */
export function StepScreen({ step, verdict, showElements }: Properties): ReactNode {
  const { screen = {}, action } = step;
  const boxes = referenceBoxes(step);
  const predicted = verdict?.action;
  const focus = [...boxes, ...spotsOf(action), ...(predicted ? spotsOf(predicted) : [])];
  const hasBoxes = screen.elements?.some(({ box }) => box);
  if (!screen.image && !hasBoxes && focus.length === 0) {
    return (
      <p className="py-24 text-center text-muted">
        Nothing to draw: this step has no screenshot, no boxes and no point.
      </p>
    );
  }
  const lacks = [
    !screen.image && (hasBoxes ? "No screenshot: these are the elements." : "No screenshot."),
    !(screen.width && screen.height) && "The screen's size is unknown, so the frame is a guess.",
  ].filter(Boolean);
  // The boxes are the dataset's own. The element under a point is not one of them.
  const marked = { elements: "element" in action ? screen.elements : [] };
  return (
    <>
      <ScreenView
        screen={screen}
        name="The step's screen"
        showElements={showElements}
        focus={focus}
      >
        {[...boxes.entries()].map(([position, box]) => (
          <BoxMark key={position} box={box} />
        ))}
        <ActionMarks action={action} screen={marked} />
        {predicted && (
          <ActionMarks action={predicted} screen={screen} colour={verdict.correct ? HIT : MISS} />
        )}
      </ScreenView>
      {lacks.length > 0 && <p className="text-center text-muted text-xs">{lacks.join(" ")}</p>}
    </>
  );
}
