"use client";

import { createContext, type ReactNode, use, useState } from "react";

interface Selection {
  /** In the order in which they were ticked. */
  ids: string[];
  set(ids: string[]): void;
}

const SelectionContext = createContext<Selection>({ ids: [], set: () => undefined });

export const useSelection = (): Selection => use(SelectionContext);

/** Holds the ticked runs, also while the reader searches and pages. */
export function RunSelection({ children }: { children: ReactNode }): ReactNode {
  const [ids, set] = useState<string[]>([]);
  return <SelectionContext value={{ ids, set }}>{children}</SelectionContext>;
}

export function RunCheckbox({ id, name }: { id: string; name: string }): ReactNode {
  const { ids, set } = useSelection();
  return (
    <input
      type="checkbox"
      aria-label={`Select ${name}`}
      className="size-3.5 shrink-0 cursor-pointer accent-accent"
      checked={ids.includes(id)}
      onChange={({ target }) =>
        set(target.checked ? [...ids, id] : ids.filter((each) => each !== id))
      }
    />
  );
}
