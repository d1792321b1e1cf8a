import { decide } from "@tandem/core/agent";
import { at } from "@tandem/core/common";
import { getAgent } from "@tandem/db";
import type { Answerer } from "../desk.ts";

export const act: Answerer<"act"> = async ({ agent: id, observation }, { store, workbench }) => {
  const agent = await workbench.agent((await getAgent(store.db, id)).spec);
  const { candidates, ...chosen } = at(await decide(agent, [{ observation }]), 0);
  return {
    action: chosen.action ?? { type: "finish", status: "impossible" },
    candidates: candidates ?? [chosen],
  };
};
