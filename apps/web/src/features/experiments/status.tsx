import type { Status } from "@tandem/core/experiments";
import { Ban, CircleCheck, CircleDashed, CircleDot, CircleX, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Badge, type Tone } from "#ui/badge.tsx";
import { label } from "#ui/format.ts";

const looks: Record<Status, { Icon: LucideIcon; tone: Tone; colour: string }> = {
  queued: { Icon: CircleDashed, tone: "plain", colour: "text-muted" },
  running: { Icon: CircleDot, tone: "accent", colour: "text-accent" },
  succeeded: { Icon: CircleCheck, tone: "good", colour: "text-good" },
  failed: { Icon: CircleX, tone: "bad", colour: "text-bad" },
  cancelled: { Icon: Ban, tone: "plain", colour: "text-muted" },
};

export function StatusBadge({ status }: { status: Status }): ReactNode {
  const { Icon, tone } = looks[status];
  return (
    <Badge tone={tone}>
      <Icon size={12} />
      {label(status)}
    </Badge>
  );
}

export function StatusIcon({ status }: { status: Status }): ReactNode {
  const { Icon, colour } = looks[status];
  return <Icon size={14} role="img" aria-label={status} className={`shrink-0 ${colour}`} />;
}
