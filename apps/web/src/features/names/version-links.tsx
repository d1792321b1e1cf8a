import type { ReactNode } from "react";
import { shortId } from "#features/results/board-names.ts";
import { TextLink } from "#ui/links.tsx";

interface Properties {
  /** The first is the one that the name means. */
  versions: readonly { id: string; reference: string }[];
  /** The id of the one to leave out. By default, the first. */
  shown?: string;
  addressOf(reference: string): string;
}

/** Links to the other versions of a name. */
export function VersionLinks({ versions, shown, addressOf }: Properties): ReactNode {
  const current = versions[0]?.id;
  return versions
    .filter(({ id }) => id !== (shown ?? current))
    .map(({ id, reference }) => (
      <TextLink key={id} className="ml-2 first:ml-0" href={addressOf(reference)}>
        {reference === id ? shortId(id) : `v${reference.split("@").at(-1)}`}
        {id === current && " (current)"}
      </TextLink>
    ));
}
