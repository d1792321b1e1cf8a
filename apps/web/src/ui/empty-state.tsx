import type { ReactNode } from "react";

interface Properties {
  title: string;
  /** What to do next. */
  children: ReactNode;
  action?: ReactNode;
}

export function EmptyState({ title, children, action }: Properties): ReactNode {
  return (
    <div className="card flex flex-col items-center gap-1 border-dashed px-6 py-10 text-center">
      <p className="font-medium">{title}</p>
      <p className="max-w-md text-muted">{children}</p>
      {action && <div className="mt-3">{action}</div>}
    </div>
  );
}
