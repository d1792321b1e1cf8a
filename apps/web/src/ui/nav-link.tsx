"use client";

import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";

interface Properties {
  href: string;
  /** Current only at its own address, not below it. */
  exact?: boolean;
  className: string;
  children: ReactNode;
}

export function NavLink({ exact, ...link }: Properties): ReactNode {
  const path = usePathname();
  const current = exact ? path === link.href : path.startsWith(link.href);
  return <Link {...link} aria-current={current ? "page" : undefined} />;
}
