import type { Attempt } from "@tandem/core/agents";
import type { ReactNode } from "react";

interface Properties {
  attempts: readonly Attempt[];
  index: number;
  onChoose(index: number): void;
}

/** Only the last attempt counts, and each before it failed. */
export function AttemptPicker({ attempts, index, onChoose }: Properties): ReactNode {
  const reflections = [
    { title: `Reflection on attempt ${index}`, text: attempts[index - 1]?.reflection },
    { title: "Reflection on this attempt", text: attempts[index]?.reflection },
  ].filter(({ text }) => text);
  return (
    <>
      <nav aria-label="Attempts" className="-mt-1 flex flex-wrap gap-x-5 border-line border-b">
        {[...attempts.keys()].map((position) => (
          <button
            key={position}
            type="button"
            aria-current={position === index ? "true" : undefined}
            className="tab cursor-pointer"
            onClick={() => onChoose(position)}
          >
            Attempt {position + 1}{" "}
            <span className="font-normal text-muted">
              {position < attempts.length - 1 ? "failed" : "last"}
            </span>
          </button>
        ))}
      </nav>
      <dl className="card grid gap-3 bg-panel px-3 py-2 empty:hidden lg:auto-cols-fr lg:grid-flow-col">
        {reflections.map(({ title, text }) => (
          <div key={title}>
            <dt className="font-medium">{title}</dt>
            <dd className="wrap-anywhere max-h-28 overflow-y-auto whitespace-pre-line text-muted">
              {text}
            </dd>
          </div>
        ))}
      </dl>
    </>
  );
}
