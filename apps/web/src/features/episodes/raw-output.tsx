import type { PlannerOutput } from "@tandem/core/agents";
import type { ReactNode } from "react";

interface Properties {
  author: string;
  written: Pick<PlannerOutput, "output" | "repairs"> | undefined;
}

/** What a model wrote, and what had to be mended to read it. Nothing for a model that does not write. */
export function RawOutput({
  author,
  written: { output, repairs = [] } = {},
}: Properties): ReactNode {
  if (output === undefined) return null;
  return (
    <div className="flex flex-col gap-1">
      <p className="text-muted">The {author} wrote</p>
      <pre className="code wrap-anywhere whitespace-pre-wrap">{output || "(nothing)"}</pre>
      {repairs.length > 0 && (
        <ul aria-label={`Repairs of the ${author}'s output`} className="text-warn text-xs">
          {[...new Set(repairs)].map((repair) => (
            <li key={repair}>Repaired: {repair}</li>
          ))}
        </ul>
      )}
    </div>
  );
}
