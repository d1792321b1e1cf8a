"use client";

import { at } from "@tandem/core/common";
import type { Step } from "@tandem/core/gui";
import type { ScoredStep } from "@tandem/core/scoring";
import clsx from "clsx";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { VerdictBadge } from "#features/results/verdict-badge.tsx";
import { actionText } from "#features/screens/action-text.ts";
import { ShownElements } from "#features/screens/shown-elements.tsx";
import { Badge } from "#ui/badge.tsx";
import { Facts } from "#ui/facts.tsx";
import { quoted } from "#ui/format.ts";
import { Section } from "#ui/headings.tsx";
import { Stepper } from "#ui/stepper.tsx";
import { usePosition } from "#ui/use-position.ts";
import { StepScreen } from "./step-screen.tsx";

interface Properties {
  steps: Step[];
  /** The position to open at, unless the address names one. */
  start: number;
  /** A result's, when the steps are of one episode. */
  verdicts: ScoredStep[];
  /** Lists the steps of their split, and ends in a query. */
  splitAddress: string;
}

export function StepBrowser({ steps, start, verdicts, splitAddress }: Properties): ReactNode {
  const [position, show] = usePosition("step", steps.length, start);
  const [showElements, setShowElements] = useState(false);
  const step = at(steps, position);
  const { episode, index, instruction, stepInstruction, action, screen, target, tags = {} } = step;
  const verdict = verdicts.find((each) => each.index === index);
  const named = screen?.elements?.filter(({ id }) => id && target?.elements?.includes(id)) ?? [];
  return (
    <div className="grid items-start gap-6 lg:grid-cols-[minmax(0,1fr)_24rem]">
      <div className="card flex flex-col gap-3 bg-panel p-3">
        <div className="flex items-center gap-2">
          <Stepper noun="step" index={position} count={steps.length} onMove={show} />
          {screen?.image && Boolean(screen.elements?.length) && (
            <label className="flex items-center gap-2 text-muted">
              <input
                type="checkbox"
                className="accent-accent"
                checked={showElements}
                onChange={({ target: box }) => setShowElements(box.checked)}
              />
              Outline the elements
            </label>
          )}
        </div>
        <StepScreen step={step} verdict={verdict} showElements={showElements} />
      </div>
      <div className="flex min-w-0 flex-col gap-5">
        <ol aria-label="Steps" className="card max-h-64 overflow-y-auto p-1">
          {steps.map((listed, place) => (
            <li
              key={`${listed.episode} ${listed.index}`}
              className={clsx(
                place > 0 && listed.episode !== steps[place - 1]?.episode && "border-line border-t",
              )}
            >
              <button
                type="button"
                ref={place === position ? keepInSight : undefined}
                aria-current={place === position ? "step" : undefined}
                onClick={() => show(place)}
                className="flex h-7 w-full cursor-pointer items-center gap-2 rounded px-2 text-left hover:bg-panel aria-[current]:bg-accent/10 aria-[current]:text-accent"
              >
                <span className="w-4 shrink-0 text-right text-muted text-xs">{listed.index}</span>
                <span className="shrink-0 font-medium">{listed.action.type}</span>
                <span className="truncate">{listed.stepInstruction ?? listed.instruction}</span>
              </button>
            </li>
          ))}
        </ol>
        <div aria-live="polite">
          <Section title={`The step at index ${index}`}>
            <Facts
              facts={{
                Episode: (
                  <Link
                    className="link"
                    prefetch={false}
                    href={`${splitAddress}&${new URLSearchParams({ episode, index: String(index) })}`}
                  >
                    {episode}
                  </Link>
                ),
                Instruction: instruction,
                "This step": stepInstruction,
                Reference: <span className="text-accent">{actionText(action)}</span>,
                Target: named
                  .map(({ role = "", text, label }) => `${role} ${quoted(text || label)}`)
                  .join(", "),
                Predicted: verdict && (
                  <>
                    {verdict.action && actionText(verdict.action)}{" "}
                    <VerdictBadge verdict={verdict} />
                  </>
                ),
                Page: screen?.url && <span className="wrap-anywhere">{screen.url}</span>,
                Screen: screen?.width && screen.height && `${screen.width} × ${screen.height}`,
                Elements: screen?.elements?.length,
                Tags: Object.keys(tags).length > 0 && (
                  <span className="flex flex-wrap gap-1 overflow-hidden">
                    {Object.entries(tags).map(([tag, value]) => (
                      <Badge key={tag}>
                        {tag}: {value}
                      </Badge>
                    ))}
                  </span>
                ),
              }}
            />
            {screen && verdict?.shown && (
              <div className="mt-3">
                <ShownElements screen={screen} shown={verdict.shown} />
              </div>
            )}
          </Section>
        </div>
      </div>
    </div>
  );
}

function keepInSight(button: HTMLElement | null): void {
  button?.scrollIntoView({ block: "nearest" });
}
