import { nameElement, type Screen, type Shown } from "@tandem/core/gui";
import type { ReactNode } from "react";
import { quoted } from "#ui/format.ts";

interface Properties {
  screen: Screen;
  shown: Shown | undefined;
}

/** What the models were given of a screen that was cut down. Nothing for one that was shown whole. */
export function ShownElements({ screen: { elements = [] }, shown }: Properties): ReactNode {
  if (!shown) return null;
  const ids = new Set(shown.ids);
  const given = elements.filter(({ id }) => id !== undefined && ids.has(id));
  if (given.length === 0) return null;
  return (
    <details>
      <summary className="cursor-pointer text-muted">
        The model was given {given.length} of {shown.of} elements
      </summary>
      <ol aria-label="Elements given to the model" className="mt-1 flex flex-col gap-0.5 text-xs">
        {given.map((element) => (
          <li key={element.id} className="wrap-anywhere">
            <span className="font-mono text-muted">{element.id}</span> {nameElement(element)}
            {element.value && <span className="text-muted"> holds {quoted(element.value)}</span>}
          </li>
        ))}
      </ol>
    </details>
  );
}
