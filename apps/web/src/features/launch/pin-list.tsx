import type { ReactNode } from "react";
import { shortId } from "#features/results/board-names.ts";
import type { Answer, Api } from "#server/api/root.ts";

/** The versions that a clone keeps from its original. */
export function PinList({ pins }: Answer<Api["experiments"]["pins"]>): ReactNode {
  if (pins.length === 0) return null;
  return (
    <>
      <p>It is pinned to the versions that the original used:</p>
      <ul className="list-disc pl-5">
        {pins.map(({ kind, given, reference, superseded }) => (
          <li key={`${kind} ${given}`} className="wrap-anywhere">
            The {kind}{" "}
            <code>{reference.includes("@") ? reference : `${given} (${shortId(reference)})`}</code>
            {superseded && (
              <span className="text-warn">
                {" "}
                has a newer version. To use that, write only its name below.
              </span>
            )}
          </li>
        ))}
      </ul>
    </>
  );
}
