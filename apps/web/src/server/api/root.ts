import { agentsRouter } from "./routers/agents.ts";
import { curvesRouter } from "./routers/curves.ts";
import { datasetsRouter } from "./routers/datasets.ts";
import { episodesRouter } from "./routers/episodes.ts";
import { experimentsRouter } from "./routers/experiments.ts";
import { healthRouter } from "./routers/health.ts";
import { leaderboardsRouter } from "./routers/leaderboards.ts";
import { logsRouter } from "./routers/logs.ts";
import { recipesRouter } from "./routers/recipes.ts";
import { resultsRouter } from "./routers/results.ts";
import { stagesRouter } from "./routers/stages.ts";
import { tokensRouter } from "./routers/tokens.ts";
import { router } from "./trpc.ts";

export const appRouter = router({
  health: healthRouter,
  recipes: recipesRouter,
  experiments: experimentsRouter,
  stages: stagesRouter,
  curves: curvesRouter,
  logs: logsRouter,
  results: resultsRouter,
  episodes: episodesRouter,
  agents: agentsRouter,
  datasets: datasetsRouter,
  leaderboards: leaderboardsRouter,
  tokens: tokensRouter,
});

export type AppRouter = typeof appRouter;
export type Api = ReturnType<AppRouter["createCaller"]>;
