import type { ReactNode } from "react";
import { NameLink } from "#ui/links.tsx";

export interface HomeItem {
  href: string;
  title: string;
  /** A line under the title. */
  detail?: ReactNode;
  /** At the row's end. */
  aside?: ReactNode;
}

export function HomeList({ items }: { items: readonly HomeItem[] }): ReactNode {
  return (
    <ul className="card divide-y divide-line">
      {items.map(({ href, title, detail, aside }) => (
        <li key={href} className="flex min-h-13 items-center justify-between gap-3 px-3 py-1.5">
          <div className="min-w-0">
            <NameLink href={href} className="block truncate leading-6">
              {title}
            </NameLink>
            <p className="wrap-anywhere line-clamp-2 text-muted text-xs">{detail}</p>
          </div>
          <div className="shrink-0">{aside}</div>
        </li>
      ))}
    </ul>
  );
}
