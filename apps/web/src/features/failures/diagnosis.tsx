import type { ReactNode } from "react";
import type { Answer, Api } from "#server/api/root.ts";
import { TextLink } from "#ui/links.tsx";
import { causeHelp, causeName } from "./cause-names.ts";

export const besideAddress = (episode: string, other: string): string =>
  `/episodes/${episode}/beside/${other}`;

/** Why an episode fell short. */
export function Diagnosis({
  episode: { id, diagnosis, reason },
  beside,
}: {
  episode: Answer<Api["episodes"]["get"]>;
  /** It is already shown beside its reference. */
  beside?: boolean;
}): ReactNode {
  if (!diagnosis) return null;
  const { cause, step, reference } = diagnosis;
  return (
    <p className="card bg-panel px-3 py-2">
      {reason && <span className="wrap-anywhere block font-medium">{reason}</span>}
      {!(reason && cause === "unknown") && (
        <>
          <span className="font-medium">
            {causeName(cause)}
            {step === null ? " why it failed" : ` at step ${step + 1}`}.
          </span>{" "}
          {causeHelp(cause, true)}{" "}
        </>
      )}
      {reference && !beside && (
        <TextLink href={besideAddress(id, reference)}>See it beside a solved episode</TextLink>
      )}
    </p>
  );
}
