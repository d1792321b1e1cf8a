import type { ReactNode } from "react";
import { LineSample } from "#features/run/line-look.tsx";

/** Runs may share a name, so each also gets a letter. */
export const runName = (name: string, index: number): string =>
  `${String.fromCharCode("A".charCodeAt(0) + index)} · ${name}`;

/** A compared run's name, after the line that draws its curves. */
export function RunMark({ name, index }: { name: string; index: number }): ReactNode {
  return (
    <span className="flex min-w-0 items-center gap-1.5">
      <LineSample index={index} />
      <span className="max-w-56 truncate" title={name}>
        {runName(name, index)}
      </span>
    </span>
  );
}
