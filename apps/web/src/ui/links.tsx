import clsx from "clsx";
import Link from "next/link";
import type { ComponentProps, ReactNode } from "react";

// A page may list hundreds of these, so none is prefetched.
type Properties = ComponentProps<typeof Link>;

export function TextLink({ className, ...link }: Properties): ReactNode {
  return <Link prefetch={false} className={clsx("link", className)} {...link} />;
}

/** The name that leads a row or a card. */
export function NameLink({ className, ...link }: Properties): ReactNode {
  const look = clsx("font-medium hover:text-accent", className);
  return <Link prefetch={false} className={look} {...link} />;
}
