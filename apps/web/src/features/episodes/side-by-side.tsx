"use client";

import type { ReactNode } from "react";
import { usedWidthOf } from "#features/screens/used-width.ts";
import type { Answer, Api } from "#server/api/root.ts";
import { NameLink } from "#ui/links.tsx";
import { Stepper } from "#ui/stepper.tsx";
import { usePosition } from "#ui/use-position.ts";
import { EpisodeFrame } from "./episode-frame.tsx";
import { OutcomeBadge } from "./outcome-badge.tsx";

interface Side {
  title: string;
  episode: Answer<Api["episodes"]["get"]>;
  /** The step to open on. The two sides move together from there. */
  start: number;
}

export function SideBySide({ left, right }: { left: Side; right: Side }): ReactNode {
  const start = Math.max(left.start, right.start);
  const lagOf = (side: Side): number => start - side.start;
  const count =
    1 + Math.max(...[left, right].map((side) => side.episode.steps.length + lagOf(side)));
  const [position, move] = usePosition("step", count, start);

  function show(side: Side): ReactNode {
    const { title, episode } = side;
    const index = Math.max(0, Math.min(episode.steps.length, position - lagOf(side)));
    return (
      <div className="card flex min-w-0 flex-col gap-3 bg-panel p-3">
        <div className="flex items-center justify-between gap-2">
          <NameLink href={`/episodes/${episode.id}?step=${index + 1}`} className="truncate">
            {title}
          </NameLink>
          <OutcomeBadge outcome={episode.outcome} />
        </div>
        <EpisodeFrame
          {...{ title, index }}
          attempt={episode}
          cropWidth={usedWidthOf(episode)}
          onChoose={(chosen) => move(chosen + lagOf(side))}
        />
      </div>
    );
  }
  return (
    <>
      <Stepper noun="step" index={position} count={count} onMove={move} />
      <div className="grid items-start gap-3 sm:grid-cols-2">
        {show(left)}
        {show(right)}
      </div>
    </>
  );
}
