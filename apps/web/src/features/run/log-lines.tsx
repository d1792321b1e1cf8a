import type { ReactNode } from "react";
import type { Api, ItemOf } from "#server/api/root.ts";
import { Moment } from "#ui/moment.tsx";

const colours = { info: "", warning: "text-warn", error: "text-bad" };

/** Takes the newest line first, and shows it last. */
export function LogLines({ lines }: { lines: ItemOf<Api["logs"]["list"]>[] }): ReactNode {
  return (
    <ol className="code">
      {lines.length === 0 && <li className="text-muted">No lines so far.</li>}
      {lines.toReversed().map(({ id, level, message, createdAt }) => (
        <li key={id} className="flex gap-3">
          <span className="shrink-0 text-muted">
            <Moment at={createdAt} as="clock" />
          </span>
          <span className={`wrap-anywhere whitespace-pre-wrap ${colours[level]}`}>
            {level === "info" ? message : `${level}: ${message}`}
          </span>
        </li>
      ))}
    </ol>
  );
}
