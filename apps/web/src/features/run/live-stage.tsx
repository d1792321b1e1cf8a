import type { ReactNode } from "react";
import { ScreenView } from "#features/screens/screen-view.tsx";
import { usedWidth } from "#features/screens/used-width.ts";
import type { Answer, Api } from "#server/api/root.ts";
import { pageApi } from "#server/page-api.ts";
import { Facts } from "#ui/facts.tsx";
import { counted, percent, wholeNumber } from "#ui/format.ts";
import { Section } from "#ui/headings.tsx";

type Stage = NonNullable<Answer<Api["stages"]["live"]>["stage"]>;

function ScoreSoFar({ unit, tried, solved, planned }: NonNullable<Stage["soFar"]>): ReactNode {
  const left = planned !== null && planned > tried ? `, ${wholeNumber(planned - tried)} to go` : "";
  return (
    <dl>
      <dt className="text-muted">Solved so far</dt>
      <dd className="font-semibold text-2xl tracking-tight">
        {tried > 0 ? percent(solved / tried, 0) : "–"}
      </dd>
      <dd className="text-muted text-xs">
        {tried > 0 ? `${wholeNumber(solved)} of ${counted(tried, unit)}${left}. ` : ""}
        {unit === "seed"
          ? "In any try, on the tasks that this round has finished."
          : "Tasks take turns, so the final score may be far from this."}
      </dd>
    </dl>
  );
}

/** What an unfinished run is playing. Nothing for one that has not played. */
export async function LiveStage({ run }: { run: string }): Promise<ReactNode> {
  const { stage } = await (await pageApi()).api.stages.live({ id: run });
  if (!stage) return null;
  const { title, isPlaying, task, instruction, step, screen, soFar } = stage;
  const name = isPlaying ? "Current screen" : "Last screen";
  return (
    <Section title={isPlaying ? "Now playing" : "Last played"} aside={title}>
      <div className="card grid items-start gap-4 p-3 sm:grid-cols-[minmax(0,3fr)_minmax(0,2fr)]">
        <ScreenView
          screen={screen}
          name={name}
          heightDvh={40}
          cropWidth={usedWidth(task, [stage])}
        />
        <div className="flex flex-col gap-3">
          {soFar && <ScoreSoFar {...soFar} />}
          <p className="wrap-anywhere font-medium">{instruction}</p>
          <Facts facts={{ Task: task, "Actions taken": String(step) }} />
          {!screen.image && (
            <p className="text-muted text-xs">
              This stage takes no screenshots, so the page is drawn from its elements.
            </p>
          )}
        </div>
      </div>
    </Section>
  );
}
