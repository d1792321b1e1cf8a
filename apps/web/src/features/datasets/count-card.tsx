import Link from "next/link";
import type { ReactNode } from "react";
import { counted, percent, wholeNumber } from "#ui/format.ts";

interface Properties {
  title: string;
  /** Steps by value. */
  counts: Record<string, number>;
  /** Where the steps of a value are listed. */
  addressOf(value: string): string;
}

export function CountCard({ title, counts, addressOf }: Properties): ReactNode {
  const rows = Object.entries(counts).sort(([, a], [, b]) => b - a);
  const most = rows[0]?.[1] ?? 1;
  return (
    <figure className="card min-w-0 py-3">
      <figcaption className="mb-1 flex justify-between gap-2 px-3">
        <span className="truncate font-medium">{title}</span>
        <span className="whitespace-nowrap text-muted">{counted(rows.length, "value")}</span>
      </figcaption>
      {/* Half a row shows that the list goes on. */}
      <ul className="max-h-63 overflow-y-auto px-1.5">
        {rows.map(([value, count]) => (
          <li key={value}>
            <Link
              href={addressOf(value)}
              prefetch={false}
              className="-outline-offset-2 grid h-6 grid-cols-[minmax(0,3fr)_2fr_3.5rem] items-center gap-2 rounded px-1.5 hover:bg-panel"
            >
              <span className="truncate" title={value}>
                {value}
              </span>
              <span
                className="h-1.5 min-w-0.5 rounded-full bg-accent/60"
                style={{ width: percent(count / most) }}
              />
              <span className="text-right text-muted">{wholeNumber(count)}</span>
            </Link>
          </li>
        ))}
      </ul>
    </figure>
  );
}
