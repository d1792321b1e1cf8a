import type { ReactNode } from "react";
import type { Answer, Api } from "#server/api/root.ts";
import { agentAddress } from "#ui/address.ts";
import { TextLink } from "#ui/links.tsx";

export function PlayedBy({
  episode: { agent, stageTitle },
}: {
  episode: Answer<Api["episodes"]["get"]>;
}): ReactNode {
  if (!agent) return stageTitle ? `Played in the stage “${stageTitle}”` : "Played outside any run";
  const { name, version } = agent;
  if (version === null) return `Played by ${name}, an outside agent`;
  return (
    <>
      Played by{" "}
      <TextLink className="text-ink" href={agentAddress(name, version)}>
        {name} v{version}
      </TextLink>
    </>
  );
}
