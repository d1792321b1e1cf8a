import {
  ABSENT_EVERY,
  aspectTitles,
  instantiate,
  type OwnTask,
  type SuiteFinding,
} from "@tandem/core/environments";
import type { ReactNode } from "react";
import { ScreenView } from "#features/screens/screen-view.tsx";
import { screenshotAddress } from "#features/screens/screenshot-address.ts";
import { Badge, type Tone } from "#ui/badge.tsx";
import { Facts } from "#ui/facts.tsx";
import { label, quoted } from "#ui/format.ts";
import { downloadWanted } from "./download-wanted.ts";

const tones: Record<SuiteFinding["verdict"], Tone> = {
  passed: "good",
  failed: "bad",
  untested: "plain",
};

const screenNames: Partial<Record<SuiteFinding["aspect"], string>> = {
  opens: "The start page",
  solution: "After the solution",
};

const code = (queries: readonly string[]): ReactNode =>
  queries.length > 0 && (
    <code className="whitespace-pre-wrap font-mono text-xs">{queries.join("\n")}</code>
  );

/** A task as its seed 0 comes out, but for what is drawn from the state, and what the suite's check found. */
export function TaskCard({
  task,
  findings,
}: {
  task: OwnTask;
  findings: SuiteFinding[];
}): ReactNode {
  const { instruction, start, check = {}, goal } = instantiate(task, 0, []);
  const fields = Object.entries(check.fields ?? {}).map(
    ([name, value]) => `${name} is ${quoted(String(value))}`,
  );
  const answer = task.check?.answer;
  const allowed = goal.mayChange.map((rule) =>
    typeof rule === "string" ? rule : `${rule.records}: ${rule.fields.join(", ")}`,
  );
  const mayLack = Object.values(task.values).some((value) => "absent" in value);
  return (
    <li className="card flex flex-col gap-3 p-4">
      <h3 className="font-semibold">{task.name}</h3>
      <Facts
        facts={{
          Instruction: <span className="whitespace-pre-wrap">{instruction}</span>,
          "Starts at": start,
          "URL includes": check.urlIncludes,
          "Text visible": [check.textVisible ?? []].flat().map(quoted).join(", "),
          "Text absent": [check.textAbsent ?? []].flat().map(quoted).join(", "),
          Fields: fields.join(", "),
          Download: check.download && downloadWanted(check.download),
          State: code(goal.queries),
          Answer: typeof answer === "object" ? code([answer.query]) : goal.answer?.values.join(),
          "May change": task.state && (code(allowed) || "Nothing"),
          "To give up": task.giveUp ? "Always" : mayLack && `On one seed in ${ABSENT_EVERY}`,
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
      <div className="grid grid-cols-[repeat(auto-fill,minmax(min(16rem,100%),1fr))] gap-3 empty:hidden">
        {findings.map(({ aspect, verdict, screen }) => {
          if (!screen?.image) return null;
          const caption =
            verdict === "failed"
              ? `Where it failed “${aspectTitles[aspect]}”`
              : screenNames[aspect];
          return (
            <figure key={aspect}>
              <a href={screenshotAddress(screen.image)} target="_blank" rel="noreferrer">
                <ScreenView screen={screen} name={`${task.name}: ${caption}`} />
              </a>
              <figcaption className="mt-1 text-muted text-xs">{caption}</figcaption>
            </figure>
          );
        })}
      </div>
    </li>
  );
}
