import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Badge } from "#ui/badge.tsx";

interface Properties {
  title: string;
  help?: string;
  /** How many of its settings the draft holds. */
  changed: number;
  refused: boolean;
  children: ReactNode;
}

export function SettingGroup({ title, help, changed, refused, children }: Properties): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <details
      open={open || refused}
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
      aria-label={title}
      className="[&[open]>summary>svg]:rotate-90"
    >
      <summary className="flex cursor-pointer items-center gap-2 rounded-lg px-4 py-2.5 hover:bg-panel">
        <ChevronRight size={14} className="shrink-0 text-muted" />
        <span className="whitespace-nowrap font-medium">{title}</span>
        <span className="mr-auto truncate text-muted text-xs">{help}</span>
        {changed > 0 && <Badge tone="accent">{changed} set</Badge>}
      </summary>
      <div className="divide-y divide-line border-line border-t">{children}</div>
    </details>
  );
}
