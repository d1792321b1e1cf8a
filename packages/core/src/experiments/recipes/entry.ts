import { z } from "zod";
import { liveProtocolNames } from "../../environments/index.ts";
import {
  boardSchema,
  declarationSchema,
  outcomeRecordSchema,
  scoreByDifficulty,
} from "../../scoring/index.ts";
import { defineRecipe } from "./recipe.ts";

export const entryRecipe = defineRecipe({
  summary: "Score the episodes that an outside agent played, and put the result on a leaderboard.",
  settings: z.strictObject({
    board: boardSchema,
    protocol: z.enum(liveProtocolNames),
    declared: declarationSchema,
    difficulties: z.record(z.string(), z.string()).optional(),
    outcomes: z.array(outcomeRecordSchema),
  }),
  references: () => ({}),
  async run(lab, { board, protocol, declared, outcomes, difficulties }) {
    const score = scoreByDifficulty(protocol, outcomes, difficulties);
    const entrant = lab.experimentName;
    await lab.publish({ entrant, board, headline: "successRate", score, declared });
    return { agent: null, metrics: score.metrics };
  },
});
