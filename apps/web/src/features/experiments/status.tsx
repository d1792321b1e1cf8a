import type { Status } from "@tandem/core/experiments";
import type { SpendingLimit } from "@tandem/core/llm";
import {
  Ban,
  CircleCheck,
  CircleDashed,
  CircleDot,
  CirclePause,
  CircleX,
  type LucideIcon,
} from "lucide-react";
import type { ReactNode } from "react";
import { Badge, type Tone } from "#ui/badge.tsx";
import { label } from "#ui/format.ts";

const looks: Record<Status | "stopped", { Icon: LucideIcon; tone: Tone; colour: string }> = {
  queued: { Icon: CircleDashed, tone: "plain", colour: "text-muted" },
  running: { Icon: CircleDot, tone: "accent", colour: "text-accent" },
  succeeded: { Icon: CircleCheck, tone: "good", colour: "text-good" },
  failed: { Icon: CircleX, tone: "bad", colour: "text-bad" },
  stopped: { Icon: CirclePause, tone: "warn", colour: "text-warn" },
  cancelled: { Icon: Ban, tone: "plain", colour: "text-muted" },
};

interface Properties {
  status: Status;
  /** A run that has reached a limit on spending has the status `failed`, and is shown as stopped. */
  stoppedAt?: SpendingLimit | null;
}

const shownAs = ({ status, stoppedAt }: Properties): keyof typeof looks =>
  stoppedAt && status === "failed" ? "stopped" : status;

export function StatusBadge(run: Properties): ReactNode {
  const status = shownAs(run);
  const { Icon, tone } = looks[status];
  return (
    <Badge tone={tone}>
      <Icon size={12} />
      {label(status)}
    </Badge>
  );
}

export function StatusIcon(run: Properties): ReactNode {
  const status = shownAs(run);
  const { Icon, colour } = looks[status];
  return <Icon size={14} role="img" aria-label={status} className={`shrink-0 ${colour}`} />;
}
