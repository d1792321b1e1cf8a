import type { Problem } from "@tandem/core/common";
import { isOnSite, type SiteRules } from "@tandem/core/environments";
import type { ReactNode } from "react";
import { Field } from "#ui/field.tsx";

export interface SiteOption extends Pick<SiteRules, "approval"> {
  name: string;
  origins: readonly string[];
}

export type WriteMode = "as the site says" | "ask" | "dry run";

/** The sites that allow a URL, and the one that is meant: the only one, or else the one named. */
export function sitesAt(
  url: string,
  name: string,
  sites: readonly SiteOption[],
): { allowing: SiteOption[]; chosen?: SiteOption } {
  const allowing = sites.filter(({ origins }) => isOnSite(url.trim(), origins));
  const chosen = allowing.length === 1 ? allowing[0] : allowing.find((site) => site.name === name);
  return { allowing, chosen };
}

interface Properties extends ReturnType<typeof sitesAt> {
  writes: WriteMode;
  problems: readonly Problem[];
  onChange(change: { site: string } | { writes: WriteMode }): void;
}

/** Which site a task is for, where that is in doubt, and what becomes of its writes. */
export function SiteChoices({
  allowing,
  chosen,
  writes,
  problems,
  onChange,
}: Properties): ReactNode {
  const modes: [WriteMode, string][] =
    chosen?.approval === "none"
      ? [
          ["as the site says", "Send them without asking"],
          ["ask", "Wait for approval"],
        ]
      : [[writes === "ask" ? "ask" : "as the site says", "Wait for approval"]];
  modes.push(["dry run", "Dry run: stop at the first"]);
  return (
    <div className="grid items-start gap-3 sm:grid-cols-[14rem_14rem]">
      <Field label="Writes" problems={[]}>
        {(control) => (
          <select
            {...control}
            className="input"
            value={writes}
            onChange={({ target }) =>
              onChange({ writes: modes[target.selectedIndex]?.[0] ?? writes })
            }
          >
            {modes.map(([mode, text]) => (
              <option key={mode} value={mode}>
                {text}
              </option>
            ))}
          </select>
        )}
      </Field>
      {(allowing.length > 1 || problems.length > 0) && (
        <Field label="Site" problems={problems}>
          {(control) => (
            <select
              {...control}
              className="input"
              value={chosen?.name ?? ""}
              onChange={({ target }) => onChange({ site: target.value })}
            >
              <option value="">Several allow this URL…</option>
              {allowing.map(({ name }) => (
                <option key={name} value={name}>
                  {name}
                </option>
              ))}
            </select>
          )}
        </Field>
      )}
    </div>
  );
}
