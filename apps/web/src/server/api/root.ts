import { actRouter } from "./routers/act.ts";
import { agentsRouter } from "./routers/agents.ts";
import { assemblyRouter } from "./routers/assembly.ts";
import { assetsRouter } from "./routers/assets.ts";
import { browsersRouter } from "./routers/browsers.ts";
import { comparisonsRouter } from "./routers/comparisons.ts";
import { curvesRouter } from "./routers/curves.ts";
import { datasetsRouter } from "./routers/datasets.ts";
import { demonstrationsRouter } from "./routers/demonstrations.ts";
import { endpointsRouter } from "./routers/endpoints.ts";
import { entriesRouter } from "./routers/entries.ts";
import { episodesRouter } from "./routers/episodes.ts";
import { experimentsRouter } from "./routers/experiments.ts";
import { failuresRouter } from "./routers/failures.ts";
import { healthRouter } from "./routers/health.ts";
import { importsRouter } from "./routers/imports.ts";
import { invitationsRouter } from "./routers/invitations.ts";
import { leaderboardsRouter } from "./routers/leaderboards.ts";
import { logsRouter } from "./routers/logs.ts";
import { membersRouter } from "./routers/members.ts";
import { modelsRouter } from "./routers/models.ts";
import { namesRouter } from "./routers/names.ts";
import { outsideEpisodesRouter } from "./routers/outside-episodes.ts";
import { queueRouter } from "./routers/queue.ts";
import { recipesRouter } from "./routers/recipes.ts";
import { reportsRouter } from "./routers/reports.ts";
import { resultsRouter } from "./routers/results.ts";
import { reviewsRouter } from "./routers/reviews.ts";
import { rewardsRouter } from "./routers/rewards.ts";
import { ruleSuggestionsRouter } from "./routers/rule-suggestions.ts";
import { rulesRouter } from "./routers/rules.ts";
import { runNotesRouter } from "./routers/run-notes.ts";
import { sharesRouter } from "./routers/shares.ts";
import { sitesRouter } from "./routers/sites.ts";
import { stagesRouter } from "./routers/stages.ts";
import { submissionsRouter } from "./routers/submissions.ts";
import { suitesRouter } from "./routers/suites.ts";
import { tasksRouter } from "./routers/tasks.ts";
import { tokensRouter } from "./routers/tokens.ts";
import { uploadsRouter } from "./routers/uploads.ts";
import { usageRouter } from "./routers/usage.ts";
import { router } from "./trpc.ts";

export const appRouter = router({
  health: healthRouter,
  queue: queueRouter,
  recipes: recipesRouter,
  rewards: rewardsRouter,
  experiments: experimentsRouter,
  names: namesRouter,
  assets: assetsRouter,
  runNotes: runNotesRouter,
  failures: failuresRouter,
  stages: stagesRouter,
  curves: curvesRouter,
  reports: reportsRouter,
  logs: logsRouter,
  results: resultsRouter,
  episodes: episodesRouter,
  agents: agentsRouter,
  models: modelsRouter,
  endpoints: endpointsRouter,
  assembly: assemblyRouter,
  usage: usageRouter,
  act: actRouter,
  tasks: tasksRouter,
  entries: entriesRouter,
  outsideEpisodes: outsideEpisodesRouter,
  datasets: datasetsRouter,
  uploads: uploadsRouter,
  imports: importsRouter,
  submissions: submissionsRouter,
  comparisons: comparisonsRouter,
  leaderboards: leaderboardsRouter,
  shares: sharesRouter,
  rules: rulesRouter,
  ruleSuggestions: ruleSuggestionsRouter,
  sites: sitesRouter,
  browsers: browsersRouter,
  demonstrations: demonstrationsRouter,
  suites: suitesRouter,
  reviews: reviewsRouter,
  tokens: tokensRouter,
  members: membersRouter,
  invitations: invitationsRouter,
});

export type AppRouter = typeof appRouter;
export type Api = ReturnType<AppRouter["createCaller"]>;

/** What a procedure answers, as in `Answer<Api["episodes"]["get"]>`. */
export type Answer<Call extends (input: never) => unknown> = Awaited<ReturnType<Call>>;

/** One item of what a list answers. */
export type ItemOf<Call extends (input: never) => Promise<{ items: unknown[] }>> =
  Answer<Call>["items"][number];
