import {
  aspectTitles,
  instantiate,
  type OwnTask,
  type SuiteFinding,
} from "@tandem/core/environments";
import type { ReactNode } from "react";
import { Badge, type Tone } from "#ui/badge.tsx";
import { Facts } from "#ui/facts.tsx";
import { label, quoted } from "#ui/format.ts";
import { downloadWanted } from "./download-wanted.ts";

const tones: Record<SuiteFinding["verdict"], Tone> = {
  passed: "good",
  failed: "bad",
  untested: "plain",
};

/** A task as its seed 0 comes out, and what the suite's check found. */
export function TaskCard({
  task,
  findings,
}: {
  task: OwnTask;
  findings: SuiteFinding[];
}): ReactNode {
  const { instruction, start, check = {} } = instantiate(task, 0, []);
  const fields = Object.entries(check.fields ?? {}).map(
    ([name, value]) => `${name} is ${quoted(String(value))}`,
  );
  return (
    <li className="card flex flex-col gap-3 p-4">
      <h3 className="font-semibold">{task.name}</h3>
      <Facts
        facts={{
          Instruction: <span className="whitespace-pre-wrap">{instruction}</span>,
          "Starts at": start,
          "URL includes": check.urlIncludes,
          "Text visible": [check.textVisible ?? []].flat().map(quoted).join(", "),
          Fields: fields.join(", "),
          Download: check.download && downloadWanted(check.download),
        }}
      />
      {findings.length > 0 && (
        <ul
          aria-label={`Check of ${task.name}`}
          className="flex flex-col gap-1.5 border-line border-t pt-3"
        >
          {findings.map(({ aspect, verdict, note }) => (
            <li
              key={aspect}
              className="grid grid-cols-[7rem_minmax(0,1fr)] justify-items-start gap-x-3"
            >
              <Badge tone={tones[verdict]}>{label(verdict)}</Badge>
              <p className="wrap-anywhere">
                {aspectTitles[aspect]}. <span className="text-muted">{note}</span>
              </p>
            </li>
          ))}
        </ul>
      )}
    </li>
  );
}
