import { z } from "zod";
import { liveProtocolNames } from "../scoring/index.ts";
import { rankedSeeds } from "../suites/index.ts";
import { defineRecipe, required } from "./recipe.ts";
import { agentSetting, suiteSetting, whole } from "./settings.ts";
import { evaluateLive } from "./shared-stages.ts";

const settings = z.strictObject({
  agent: agentSetting.default("quickstart").describe("A name for its newest version, or NAME@2."),
  suite: suiteSetting.default("miniwob/quick").describe("The live tasks to play."),
  protocol: z.enum(liveProtocolNames).default("miniwob").describe("The scoring rule."),
  seeds: z
    .array(whole(0, 2 ** 31 - 1))
    .min(1)
    .max(1000)
    .default([...rankedSeeds])
    .describe("Each task is played once with each seed. Only the default seeds rank."),
  screenshots: z.boolean().default(true).describe("Keep a screenshot of every step."),
});

export const evaluate = defineRecipe({
  summary: "Score an agent, and put the result on a leaderboard.",
  settings,
  references: ({ agent }) => ({ agent }),
  stageCount: () => 1,
  async run(lab, settings, inputs) {
    const agent = required(inputs.agent);
    const { metrics } = await evaluateLive(lab, agent, settings);
    return { agent: agent.name, metrics };
  },
});
