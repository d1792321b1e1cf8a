import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Badge } from "#ui/badge.tsx";
import { label } from "#ui/format.ts";

interface Properties {
  /** Without one, these are the recipe's own settings, which always show. */
  name?: string;
  help?: string;
  /** How many of its settings the draft holds. */
  changed: number;
  refused: boolean;
  children: ReactNode;
}

export function SettingGroup({ name, help, changed, refused, children }: Properties): ReactNode {
  const [open, setOpen] = useState(false);
  if (name === undefined) return <div className="card divide-y divide-line">{children}</div>;
  return (
    <details
      open={open || refused}
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
      aria-label={label(name)}
      className="card group"
    >
      <summary className="flex cursor-pointer items-center gap-2 rounded-lg px-4 py-2.5 hover:bg-panel">
        <ChevronRight size={14} className="shrink-0 text-muted group-open:rotate-90" />
        <span className="whitespace-nowrap font-medium">{label(name)}</span>
        <span className="mr-auto truncate text-muted text-xs">{help}</span>
        {changed > 0 && <Badge tone="accent">{changed} set</Badge>}
      </summary>
      <div className="divide-y divide-line border-line border-t">{children}</div>
    </details>
  );
}
