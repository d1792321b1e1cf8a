import { z } from "zod";
import { liveProtocolNames } from "../../environments/index.ts";
import {
  boardSchema,
  declarationSchema,
  outcomeRecordSchema,
  scoreOutcomes,
} from "../../scoring/index.ts";
import { defineRecipe } from "./recipe.ts";

export const entryRecipe = defineRecipe({
  summary: "Score the episodes that an outside agent played, and put the result on a leaderboard.",
  settings: z.strictObject({
    board: boardSchema,
    protocol: z.enum(liveProtocolNames),
    declared: declarationSchema,
    outcomes: z.array(outcomeRecordSchema),
  }),
  references: () => ({}),
  async run(lab, { board, protocol, declared, outcomes }) {
    const score = scoreOutcomes(protocol, outcomes);
    const entrant = lab.experimentName;
    await lab.publish({ entrant, board, headline: "successRate", score, declared });
    return { agent: null, metrics: score.metrics };
  },
});
