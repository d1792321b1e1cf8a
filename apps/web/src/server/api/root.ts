import { agentsRouter } from "./routers/agents.ts";
import { comparisonsRouter } from "./routers/comparisons.ts";
import { curvesRouter } from "./routers/curves.ts";
import { datasetsRouter } from "./routers/datasets.ts";
import { episodesRouter } from "./routers/episodes.ts";
import { experimentsRouter } from "./routers/experiments.ts";
import { healthRouter } from "./routers/health.ts";
import { importsRouter } from "./routers/imports.ts";
import { leaderboardsRouter } from "./routers/leaderboards.ts";
import { logsRouter } from "./routers/logs.ts";
import { recipesRouter } from "./routers/recipes.ts";
import { reportsRouter } from "./routers/reports.ts";
import { resultsRouter } from "./routers/results.ts";
import { reviewsRouter } from "./routers/reviews.ts";
import { rulesRouter } from "./routers/rules.ts";
import { stagesRouter } from "./routers/stages.ts";
import { submissionsRouter } from "./routers/submissions.ts";
import { tokensRouter } from "./routers/tokens.ts";
import { uploadsRouter } from "./routers/uploads.ts";
import { router } from "./trpc.ts";

export const appRouter = router({
  health: healthRouter,
  recipes: recipesRouter,
  experiments: experimentsRouter,
  stages: stagesRouter,
  curves: curvesRouter,
  reports: reportsRouter,
  logs: logsRouter,
  results: resultsRouter,
  episodes: episodesRouter,
  agents: agentsRouter,
  datasets: datasetsRouter,
  uploads: uploadsRouter,
  imports: importsRouter,
  submissions: submissionsRouter,
  comparisons: comparisonsRouter,
  leaderboards: leaderboardsRouter,
  rules: rulesRouter,
  reviews: reviewsRouter,
  tokens: tokensRouter,
});

export type AppRouter = typeof appRouter;
export type Api = ReturnType<AppRouter["createCaller"]>;

/** What a procedure answers, as in `Answer<Api["episodes"]["get"]>`. */
export type Answer<Call extends (input: never) => unknown> = Awaited<ReturnType<Call>>;

/** One item of what a list answers. */
export type ItemOf<Call extends (input: never) => Promise<{ items: unknown[] }>> =
  Answer<Call>["items"][number];
