"use client";

import type { ShownGroup } from "@tandem/core/learning";
import type { ReactNode } from "react";
import { EpisodeFrame } from "#features/episodes/episode-frame.tsx";
import { usedWidth } from "#features/screens/used-width.ts";
import { Badge } from "#ui/badge.tsx";
import { Facts } from "#ui/facts.tsx";
import { Stepper } from "#ui/stepper.tsx";
import { usePosition } from "#ui/use-position.ts";
import { Advantage } from "./advantage.tsx";

/** A group's episodes side by side, all at the same step. */
export function TrajectoryPlayer({ task, trajectories }: ShownGroup): ReactNode {
  const count = 1 + Math.max(...trajectories.map(({ steps }) => steps.length));
  const [position, move] = usePosition("step", count);
  const cropWidth = usedWidth(
    task,
    trajectories.flatMap(({ steps, finalScreen }) => [...steps, { screen: finalScreen }]),
  );
  return (
    <>
      <Stepper noun="step" index={position} count={count} onMove={move} />
      <div className="grid items-start gap-3 sm:grid-cols-2 xl:grid-cols-4">
        {[...trajectories.entries()].map(([member, trajectory]) => {
          const title = `Episode ${member + 1}`;
          const step = trajectory.steps[position];
          return (
            <section
              key={member}
              aria-label={title}
              className="card flex min-w-0 flex-col gap-3 bg-panel p-3"
            >
              <div className="flex items-center justify-between gap-2">
                <span className="font-medium">{title}</span>
                {trajectory.harm && <Badge tone="bad">Harm</Badge>}
              </div>
              <Facts
                facts={{
                  Return: trajectory.return.toFixed(2),
                  Advantage: <Advantage value={trajectory.advantage} />,
                }}
              />
              <EpisodeFrame
                {...{ title, cropWidth }}
                attempt={trajectory}
                index={position}
                onChoose={move}
              />
              {step?.reward !== undefined && (
                <Facts
                  facts={{
                    "Critic's score": step.reward.toFixed(2),
                    "Step's advantage": <Advantage value={step.advantage} />,
                  }}
                />
              )}
            </section>
          );
        })}
      </div>
    </>
  );
}
