"use client";

import { Columns3 } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, startTransition, useId, useOptimistic } from "react";
import { type Query, withQuery } from "../address.ts";

interface Properties {
  path: string;
  query: Query;
  columns: readonly { key: string; title: string; isFixed: boolean }[];
  chosen: readonly string[];
}

export function ColumnPicker({ path, query, columns, chosen }: Properties): ReactNode {
  const router = useRouter();
  const menu = useId();
  const [keys, show] = useOptimistic(chosen);
  const toggle = (key: string): void =>
    startTransition(() => {
      const next = keys.includes(key) ? keys.filter((each) => each !== key) : [...keys, key];
      show(next);
      router.replace(withQuery(path, { ...query, columns: next.join() }), { scroll: false });
    });
  return (
    <>
      <button type="button" popoverTarget={menu} className="button ml-auto font-normal">
        <Columns3 size={13} />
        Columns
      </button>
      <fieldset
        id={menu}
        popover="auto"
        aria-label="Columns to show"
        className="card m-auto border-edge bg-page p-1 text-ink shadow-lg [position-area:bottom_span-left] supports-[position-area:bottom]:m-0 supports-[position-area:bottom]:mt-1"
      >
        {columns.map(({ key, title, isFixed }) => (
          <label key={key} className="row pr-4">
            <input
              type="checkbox"
              className="accent-accent"
              checked={keys.includes(key)}
              disabled={isFixed}
              onChange={() => toggle(key)}
            />
            {title}
          </label>
        ))}
      </fieldset>
    </>
  );
}
