import { z } from "zod";
import type { Api } from "../api/root.ts";
import { byId, lookupText, paging } from "../api/schemas.ts";
import { asJson, defineTool, type Tool } from "./tool.ts";

/** A model reads all that it is sent, so pages are short, and lists give only what tells items apart. */
const page = z.strictObject({ cursor: paging.cursor, limit: z.int().min(1).max(100).default(20) });

function readingTool<Input>(
  name: string,
  description: string,
  input: z.ZodType<Input>,
  read: (api: Api, input: Input) => Promise<object>,
): Tool {
  return defineTool({
    name,
    description,
    right: "read",
    readOnly: true,
    input,
    run: async (given, { api }) => asJson(await read(api, given)),
  });
}

async function briefly<Item>(
  listing: Promise<{ items: Item[]; nextCursor: string | null }>,
  summarise: (item: Item) => object,
): Promise<object> {
  const { items, nextCursor } = await listing;
  return { items: items.map(summarise), nextCursor };
}

export const readingTools: Tool[] = [
  readingTool("list_suites", "List the suites that can be played.", page, (api, input) =>
    briefly(api.suites.list(input), ({ name, tasks, maxSteps }) => ({
      name,
      tasks: tasks.length,
      maxSteps,
    })),
  ),
  readingTool("list_agents", "List the lab's agents, for run_task.", page, (api, input) =>
    briefly(api.agents.list(input), ({ name, version, createdAt }) => ({
      name,
      version,
      createdAt,
    })),
  ),
  readingTool(
    "list_runs",
    "List experiments, newest first.",
    page.extend({ search: lookupText.optional().describe("Words of its name, recipe or agent.") }),
    (api, input) =>
      briefly(api.experiments.list(input), ({ id, name, recipe, status, agent, metrics }) => ({
        id,
        name,
        recipe,
        status,
        agent,
        metrics,
      })),
  ),
  readingTool(
    "get_run",
    "Get an experiment: its settings, progress and metrics.",
    byId,
    (api, input) => api.experiments.get(input),
  ),
  readingTool(
    "list_leaderboards",
    "List the leaderboards, each with its leader.",
    page,
    (api, input) =>
      briefly(
        api.leaderboards.list({ ...input, top: 1 }),
        ({ key, board, entryCount, entries }) => ({
          key,
          board,
          entryCount,
          leader: entries[0]?.entrant,
        }),
      ),
  ),
  readingTool(
    "get_leaderboard",
    "Get a leaderboard's entries, best first.",
    z.strictObject({ key: lookupText }),
    (api, input) => api.leaderboards.get(input),
  ),
];
