import Link from "next/link";
import type { ReactNode } from "react";

interface PageHeadingProperties {
  title: string;
  parent?: { title: string; href: string };
  badge?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

export function PageHeading({
  title,
  parent,
  badge,
  actions,
  children,
}: PageHeadingProperties): ReactNode {
  return (
    <header className="flex flex-wrap items-start justify-between gap-3">
      <div className="min-w-0">
        <div className="flex min-h-8 flex-wrap items-center gap-x-2 text-lg">
          {parent && (
            <>
              <Link href={parent.href} className="text-muted hover:text-ink">
                {parent.title}
              </Link>
              <span aria-hidden className="text-edge">
                /
              </span>
            </>
          )}
          <h1 className="wrap-anywhere mr-1 font-semibold tracking-tight">{title}</h1>
          {badge}
        </div>
        {children && <p className="text-muted">{children}</p>}
      </div>
      {actions && (
        <div className="flex min-w-0 max-w-full flex-wrap items-center gap-2">{actions}</div>
      )}
    </header>
  );
}

interface SectionProperties {
  title: string;
  aside?: ReactNode;
  children: ReactNode;
}

export function Section({ title, aside, children }: SectionProperties): ReactNode {
  return (
    <section aria-label={title} className="flex min-w-0 flex-col gap-2">
      <div className="flex flex-wrap items-baseline justify-between gap-x-3">
        <h2 className="font-semibold">{title}</h2>
        {aside && <div className="text-muted text-xs">{aside}</div>}
      </div>
      {children}
    </section>
  );
}
