import { describeWrite, type HeldWrite } from "@tandem/core/environments";
import type { ReactNode } from "react";

/** What a page would send. */
export function RequestList({ requests }: { requests: readonly HeldWrite[] }): ReactNode {
  const numbered = requests.map((request, number) => ({ request, number }));
  return (
    <ul aria-label="Requests" className="flex min-w-0 flex-col gap-2">
      {numbered.map(({ request, number }) => (
        <li key={number} className="flex flex-col gap-1">
          <span className="wrap-anywhere font-medium font-mono text-xs">
            {describeWrite(request)}
          </span>
          {request.kind !== "confirm" && request.body && (
            <pre className="code wrap-anywhere max-h-48 overflow-y-auto whitespace-pre-wrap">
              {request.body}
            </pre>
          )}
        </li>
      ))}
    </ul>
  );
}
