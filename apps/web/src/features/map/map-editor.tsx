"use client";

import { sum } from "@tandem/core/common";
import type { MapReport } from "@tandem/core/experiments";
import { type ReactNode, useState } from "react";
import { apiClient } from "#ui/api-client.ts";
import { counted } from "#ui/format.ts";
import { Section } from "#ui/headings.tsx";
import { TextLink } from "#ui/links.tsx";
import { MutationButton } from "#ui/mutation-button.tsx";
import { type SkillEdit, SkillRow } from "./skill-row.tsx";

interface Properties {
  report: MapReport;
  /** The run's own settings, to launch again with the changes. Absent for those who may not. */
  experiment?: Record<string, unknown>;
}

/** A map's screens with their skills. Renaming and dropping take effect in a new run. */
export function MapEditor({ report: { map, suite, screens }, experiment }: Properties): ReactNode {
  const [edits, setEdits] = useState<Record<string, SkillEdit>>({});
  const skills = screens.flatMap((screen) => screen.skills);
  const drop = skills.filter(({ id }) => edits[id]?.isDropped).map(({ id }) => id);
  const renamed = skills.flatMap(({ id, name }) => {
    const given = edits[id]?.name.trim();
    return given && given !== name && !drop.includes(id) ? [[id, given]] : [];
  });
  const changes = drop.length + renamed.length;

  async function apply(): Promise<string> {
    const next = { ...experiment, map, drop, rename: Object.fromEntries(renamed) };
    return `/experiments/${(await apiClient.experiments.submit.mutate(next)).id}`;
  }

  return (
    <>
      <div className="flex flex-wrap items-center justify-between gap-3">
        <p className="max-w-3xl text-muted">
          {counted(skills.length, "skill")} on {counted(screens.length, "screen")}. A skill is a
          route that changed the app’s data. Its steps are those of its first try: the agent takes
          its own records and values.
          {suite && (
            <>
              {" "}
              The suite <TextLink href={`/suites/${suite}`}>{suite}</TextLink> has{" "}
              {counted(sum(skills.map(({ tasks }) => tasks)), "task")} for them.
            </>
          )}
        </p>
        {experiment && (
          <div className="flex flex-wrap items-center gap-3">
            <span className="text-muted text-xs">
              Makes new versions of the agent and the suite, without exploring again.
            </span>
            <MutationButton
              className="button button-primary"
              disabled={changes === 0}
              change={apply}
            >
              {changes > 0 ? `Apply ${counted(changes, "change")}` : "Apply changes"}
            </MutationButton>
          </div>
        )}
      </div>
      {screens.map(({ title, path, skills: own }) => (
        <Section
          key={own[0]?.id}
          title={title || "A record’s page"}
          aside={<span className="font-mono">{path}</span>}
        >
          <ul className="card divide-y divide-line">
            {own.map((skill) => (
              <SkillRow
                key={skill.id}
                skill={skill}
                edit={edits[skill.id] ?? { name: skill.name, isDropped: false }}
                onEdit={experiment && ((edit) => setEdits({ ...edits, [skill.id]: edit }))}
              />
            ))}
          </ul>
        </Section>
      ))}
    </>
  );
}
