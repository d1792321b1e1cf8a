import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";

/** `children` follow the list, such as a link to the rest. */
export function Warnings({
  warnings,
  children,
}: {
  warnings: readonly string[];
  children?: ReactNode;
}): ReactNode {
  if (warnings.length === 0) return null;
  return (
    <ul aria-label="Warnings" className="flex flex-col gap-1.5 rounded-lg bg-warn/10 px-3 py-2">
      {[...new Set(warnings)].map((warning) => (
        <li key={warning} className="wrap-anywhere flex gap-2">
          <TriangleAlert size={14} className="mt-0.5 shrink-0 text-warn" />
          {warning}
        </li>
      ))}
      {children && <li className="pl-5.5">{children}</li>}
    </ul>
  );
}
