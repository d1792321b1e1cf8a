import type { ReactNode } from "react";
import { NavLink } from "./nav-link.tsx";

interface Properties {
  name: string;
  base: string;
  /** By title, what follows `base`. */
  paths: Record<string, string>;
}

export function Tabs({ name, base, paths }: Properties): ReactNode {
  return (
    <nav aria-label={name} className="-mt-1 flex flex-wrap gap-x-5 border-line border-b">
      {Object.entries(paths).map(([title, path]) => (
        <NavLink key={title} exact href={base + path} className="tab">
          {title}
        </NavLink>
      ))}
    </nav>
  );
}
