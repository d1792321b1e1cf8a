import type { ReactNode } from "react";

/** Short texts, one under another. What is false is left out. */
export function Lines({ lines }: { lines: readonly (string | false)[] }): ReactNode {
  return (
    <ul className="flex flex-col gap-1">
      {lines.map((line) => line && <li key={line}>{line}</li>)}
    </ul>
  );
}
