import type { Status } from "@tandem/core/experiments";
import clsx from "clsx";
import type { ReactNode } from "react";
import { Section } from "#ui/headings.tsx";

export function RunOutline({ steps, status }: { steps: string[]; status: Status }): ReactNode {
  if (steps.length === 0) return null;
  const titles = {
    succeeded: "What it did",
    failed: "What it set out to do",
    cancelled: "What it set out to do",
    queued: "What it will do",
    running: "What it does",
  };
  return (
    <Section title={titles[status]}>
      <ol
        className={clsx(
          "wrap-anywhere flex flex-col gap-1",
          steps.length > 1 && "list-decimal pl-5 marker:text-muted",
        )}
      >
        {steps.map((step) => (
          <li key={step}>{step}</li>
        ))}
      </ol>
    </Section>
  );
}
