import type { EpisodeOutcome } from "@tandem/db";
import type { ReactNode } from "react";
import { Badge, type Tone } from "#ui/badge.tsx";
import { label } from "#ui/format.ts";

const tones: Record<EpisodeOutcome, Tone> = { success: "good", partial: "warn", failure: "bad" };

export function OutcomeBadge({
  outcome,
  harm,
}: {
  outcome: EpisodeOutcome;
  harm?: boolean | null;
}): ReactNode {
  return (
    <Badge tone={tones[outcome]}>
      {label(outcome)}
      {harm && ", with harm"}
    </Badge>
  );
}
