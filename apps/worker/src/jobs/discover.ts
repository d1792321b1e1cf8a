import { EntailmentModel } from "@tandem/compact";
import { playOn, solutionPolicy } from "@tandem/core/agents";
import { at, InputError, range } from "@tandem/core/common";
import {
  EnvironmentError,
  FULL_REWARD,
  parseTasks,
  type SuiteTask,
} from "@tandem/core/environments";
import { operations } from "@tandem/core/experiments";
import {
  accountOf,
  buildMap,
  type Discovery,
  draftsOf,
  Explorer,
  suiteOf,
  type TaskDraft,
} from "@tandem/core/learning";
import { putJson } from "@tandem/db";
import { runtimeOf } from "../environments/runtimes.ts";
import { SiteEnvironment, type SiteLease } from "../environments/site/environment.ts";
import { SiteSandbox, settingOf } from "../environments/site/sandbox.ts";
import { pulsingUntil } from "../runner/pulse.ts";
import { fanOut, type JobContext } from "./handler.ts";
import { requireStillDisposable, siteOfTask } from "./support/own-site.ts";

/** So many copies of an app that the lab runs are explored side by side. A site is one. */
const MOST_COPIES = 2;
/** The share of the job's time that exploring takes. The rest plays the tasks' solutions. */
const EXPLORING = 0.9;
const MOST_TASKS = 200;

type Lease = () => Promise<SiteLease>;

/** Nothing if the app's own texts hold what a suite reads as a placeholder. */
function taskOf(discovery: Discovery, draft: TaskDraft): SuiteTask | undefined {
  const { tasks } = suiteOf({ ...discovery, drafts: [draft] }, "draft");
  const { site: _, ...setting } = discovery.setting;
  try {
    return { ...at(parseTasks({ tasks }), 0), ...setting };
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** Whether a task starts unsolved, and is passed by its solution. */
async function passes(
  task: SuiteTask,
  lease: Lease,
  { runner: { chromium } }: JobContext,
): Promise<boolean> {
  const environment = new SiteEnvironment({
    chromium,
    book: async () => ({ ...(await lease()), task }),
  });
  try {
    const { instruction, screen, solution = { steps: [] } } = await environment.reset("draft", 0);
    const start = { instruction, screen, history: [] };
    const { reward } = await playOn(
      solutionPolicy(solution),
      environment,
      start,
      solution.steps.length + 1,
    );
    return reward >= FULL_REWARD;
  } catch (error) {
    if (error instanceof EnvironmentError) return false;
    throw error;
  } finally {
    await environment.close();
  }
}

async function passing(
  discovery: Discovery,
  leases: readonly Lease[],
  context: JobContext,
): Promise<TaskDraft[]> {
  const { drafts } = discovery;
  const passed = new Set<TaskDraft>();
  const left = drafts.entries();
  await Promise.all(
    leases.map(async (lease) => {
      for (const [index, draft] of left) {
        context.progress(EXPLORING + ((1 - EXPLORING) * index) / drafts.length);
        const task = taskOf(discovery, draft);
        if (task && (await passes(task, lease, context))) passed.add(draft);
      }
    }),
  );
  return drafts.filter((draft) => passed.has(draft));
}

export const discover = fanOut(
  { operation: "discover", job: operations.discover.input, result: operations.discover.output },
  {
    split: (input) => [input],
    tasks: async ({ task }) => [task],

    async run({ task, site, steps, readsState }, context) {
      const { store, config, runner, progress } = context;
      const { lender } = runtimeOf(task);
      if (!lender) throw InputError.at("suite", "its tasks are pages of their own, and no app's.");
      // The agent will need it, and a lab that cannot download it should not explore first.
      await pulsingUntil(EntailmentModel.shared());
      const copies = (await siteOfTask(store.db, task)) ? 1 : Math.min(MOST_COPIES, config.runners);
      const lenders = range(copies).map(() => lender(runner.environmentHost));
      const leases = lenders.map(
        (each): Lease =>
          async () => {
            await requireStillDisposable(store.db, task);
            return each.lease(task);
          },
      );
      const sandboxes = leases.map((lease) => new SiteSandbox(runner.chromium, lease, readsState));
      try {
        const first = await at(leases, 0)();
        await first.end?.(undefined);
        const { reset, state, forbidden, files } = settingOf(first.task);
        const explorer = new Explorer({
          steps,
          rules: state ?? {},
          onProgress: (share) => progress(EXPLORING * share),
        });
        await explorer.explore(sandboxes);
        await Promise.all(sandboxes.map((sandbox) => sandbox.close()));

        const exploration = { nodes: explorer.nodes, modelOf: explorer.frontier.modelOf };
        const { map, finds } = buildMap(exploration);
        const rules = { ...state, ignore: explorer.ignore };
        const found: Discovery = {
          map,
          accounts: finds.map((find) => accountOf(find, explorer.nodes, rules)),
          drafts: finds.flatMap((find) => draftsOf(find, exploration)).slice(0, MOST_TASKS),
          setting: { site, reset, state: readsState ? rules : undefined, forbidden, files },
        };
        const drafts = await passing(found, leases, context);
        return {
          discovery: await putJson(store.blobs, { ...found, drafts }),
          steps: explorer.steps,
        };
      } finally {
        await Promise.all(sandboxes.map((sandbox) => sandbox.close()));
        await Promise.all(lenders.map((each) => each.close()));
      }
    },

    merge: (_, results) => at(results, 0),
  },
);
