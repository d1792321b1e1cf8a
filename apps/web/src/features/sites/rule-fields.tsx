import type { Problem } from "@tandem/core/common";
import { type Approval, approvals, type SiteRules } from "@tandem/core/environments";
import type { ReactNode } from "react";
import { Choice } from "#ui/choice.tsx";
import { problemsAt } from "#ui/field.tsx";
import { LinesField, linesOf } from "./lines-field.tsx";
import { approvalTexts } from "./view.ts";

export interface RulesDraft {
  approval: Approval;
  readOnlyUrls: string;
  controls: string;
  urls: string;
}

export const rulePaths = ["readOnlyUrls", "forbidden.controls", "forbidden.urls"];

export function draftOfRules(rules?: SiteRules): RulesDraft {
  return {
    approval: rules?.approval ?? "writes",
    readOnlyUrls: rules?.readOnlyUrls.join("\n") ?? "",
    controls: rules?.forbidden.controls.join("\n") ?? "",
    urls: rules?.forbidden.urls.join("\n") ?? "",
  };
}

export function rulesOf({ approval, readOnlyUrls, controls, urls }: RulesDraft): SiteRules {
  const forbidden = { controls: linesOf(controls), urls: linesOf(urls) };
  return { approval, readOnlyUrls: linesOf(readOnlyUrls), forbidden };
}

interface Properties {
  draft: RulesDraft;
  problems: readonly Problem[];
  onChange(draft: RulesDraft): void;
}

/** What agents may do on a site. */
export function RuleFields({ draft, problems, onChange }: Properties): ReactNode {
  const bound = (key: Exclude<keyof RulesDraft, "approval">, path: string) => ({
    value: draft[key],
    problems: problemsAt(problems, path),
    onChange: (text: string): void => onChange({ ...draft, [key]: text }),
  });
  return (
    <>
      <Choice
        label="Writes"
        options={approvals.map((value) => ({ value, label: approvalTexts[value] }))}
        value={draft.approval}
        onChange={(approval) => onChange({ ...draft, approval })}
      />
      <LinesField
        label="Read-only URLs"
        help="One a line. What is sent to these needs no approval. End with * for any rest."
        placeholder="/api/search"
        {...bound("readOnlyUrls", "readOnlyUrls")}
      />
      <LinesField
        label="Forbidden controls"
        help="One a line. No task or episode may press a control whose text has one."
        placeholder="Log out"
        {...bound("controls", "forbidden.controls")}
      />
      <LinesField
        label="Forbidden URLs"
        help="One a line. Nothing is sent to a URL that has one."
        placeholder="/logout"
        {...bound("urls", "forbidden.urls")}
      />
    </>
  );
}
