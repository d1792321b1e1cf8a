import type { Dependant } from "@tandem/db";
import type { ReactNode } from "react";
import { label } from "#ui/format.ts";
import { TextLink } from "#ui/links.tsx";
import type { Dependants } from "./asset.ts";

/** An episode that an outside agent is still playing has no page. */
const addresses: Record<Dependant["kind"], (dependant: Dependant) => string | undefined> = {
  run: ({ id }) => `/experiments/${id}`,
  agent: ({ name }) => `/agents/${encodeURIComponent(name)}`,
  task: ({ id }) => `/playground/${id}`,
  episode: () => undefined,
};

export function DependantList({ answer }: { answer: Dependants | undefined }): ReactNode {
  if (!answer) return <p className="text-muted">Looking for what depends on it…</p>;
  const { dependants, dependantCount } = answer;
  if (dependantCount === 0) return <p>Nothing depends on it.</p>;
  return (
    <div className="flex flex-col gap-1.5">
      <p className="font-medium">What depends on it</p>
      <ul className="card max-h-48 divide-y divide-line overflow-y-auto">
        {dependants.map((dependant) => {
          const { kind, id, name } = dependant;
          const href = addresses[kind](dependant);
          return (
            <li key={id} className="grid grid-cols-[3.5rem_minmax(0,1fr)] gap-2 px-3 py-1.5">
              <span className="text-muted">{label(kind)}</span>
              <span className="truncate">
                {href ? <TextLink href={href}>{name}</TextLink> : name}
              </span>
            </li>
          );
        })}
        {dependantCount > dependants.length && (
          <li className="px-3 py-1.5 text-muted">And {dependantCount - dependants.length} more</li>
        )}
      </ul>
    </div>
  );
}
