import { at } from "@tandem/core/common";
import type { Group } from "@tandem/core/experiments";
import type { ReactNode } from "react";
import { BoxMark } from "#features/screens/marks.tsx";
import { ScreenView } from "#features/screens/screen-view.tsx";
import { Facts } from "#ui/facts.tsx";
import { quoted } from "#ui/format.ts";
import { Section } from "#ui/headings.tsx";
import { Stepper } from "#ui/stepper.tsx";
import { usePosition } from "#ui/use-position.ts";
import { PlanTable } from "./plan-table.tsx";
import { VoteMarks, VoteTable, voteTags } from "./votes.tsx";

interface Properties {
  grounders: readonly string[];
  groups: readonly Group[];
}

export function GroupPlayer({ grounders, groups }: Properties): ReactNode {
  const [index, showGroup] = usePosition("group", groups.length);
  const { instruction, screen, reference, gradientStep, plans } = at(groups, index);
  const [chosen, choose] = usePosition("plan", plans.length);
  const judged = at(plans, chosen);
  const title = `Group ${index + 1} of ${groups.length}`;
  return (
    <div className="grid items-start gap-6 lg:grid-cols-2">
      <div className="card flex flex-col gap-3 bg-panel p-3">
        <ScreenView
          screen={screen}
          name={title}
          focus={reference.boxes}
          tags={voteTags(judged.votes, screen)}
        >
          {reference.boxes.map((box) => (
            <BoxMark key={String(box)} box={box} />
          ))}
          <VoteMarks votes={judged.votes} screen={screen} />
        </ScreenView>
        <div className="flex flex-wrap items-center gap-2">
          <Stepper noun="group" index={index} count={groups.length} onMove={showGroup} />
          {reference.boxes.length > 0 && (
            <span className="flex items-center gap-1.5 text-muted text-xs">
              <span className="size-3 border-2 border-mark bg-paper" />
              The reference
            </span>
          )}
        </div>
      </div>
      <div className="flex min-w-0 flex-col gap-5">
        <div aria-live="polite">
          <Section title={title} aside={`Sampled at gradient step ${gradientStep}`}>
            <Facts
              facts={{
                Instruction: instruction,
                Reference: `${reference.type} ${quoted(reference.value)}`,
              }}
            />
          </Section>
        </div>
        <PlanTable plans={plans} chosen={chosen} onChoose={choose} />
        <Section title={`The grounders on plan ${chosen + 1}`}>
          <VoteTable judged={judged} grounders={grounders} />
        </Section>
      </div>
    </div>
  );
}
