import { nameSchema } from "@tandem/core/common";
import { liveProtocolNames, liveProtocolOf } from "@tandem/core/environments";
import { declarationSchema, metricsSchema } from "@tandem/core/scoring";
import {
  type Database,
  type Entry,
  entryStateOf,
  findEntry,
  listEntries,
  listResultViews,
  openEntry,
  pageOf,
  resolveSuite,
} from "@tandem/db";
import { z } from "zod";
import { existing } from "../errors.ts";
import { byId, lookupText, moment, pageRequest, pageSchema } from "../schemas.ts";
import { route, router } from "../trpc.ts";

const summarySchema = z.object({
  id: z.uuid(),
  name: z.string(),
  suite: z.string(),
  protocol: z.enum(liveProtocolNames),
  experimentId: z.uuid().nullable().describe("The run that scores it, once it is complete."),
  submittedBy: z.string(),
  createdAt: moment,
  completedAt: moment.nullable(),
});

const entrySchema = summarySchema.extend({
  remaining: z.array(z.object({ task: z.string(), seed: z.int() })).describe("Not yet started."),
  open: z.array(z.string()).describe("The ids of its episodes in progress."),
  result: z.object({ id: z.string(), metrics: metricsSchema }).nullable(),
});

export const entryRequestSchema = z.strictObject({
  name: nameSchema.describe("On the leaderboard."),
  suite: lookupText,
  protocol: z.enum(liveProtocolNames).optional().describe("By default the suite's own."),
  declared: declarationSchema.default({}),
});

const summaryOf = (entry: Entry): z.infer<typeof summarySchema> => ({
  ...entry,
  suite: entry.suite.name,
});

export async function requireEntry(db: Database, id: string): Promise<Entry> {
  return existing(await findEntry(db, id), `entry ${id}`);
}

async function viewEntry(db: Database, entry: Entry): Promise<z.infer<typeof entrySchema>> {
  const { experimentId } = entry;
  const [result = null] = experimentId ? await listResultViews(db, { experimentId }) : [];
  return { ...summaryOf(entry), ...(await entryStateOf(db, entry)), result };
}

export const entriesRouter = router({
  open: route("play suites", "POST", "/entries", "Enter your own agent on a suite's leaderboard")
    .input(entryRequestSchema)
    .output(entrySchema)
    .mutation(async ({ ctx: { db, caller }, input }) => {
      const suite = await resolveSuite(db, input.suite);
      const protocol = liveProtocolOf(suite, input.protocol);
      const entry = {
        ...input,
        suite,
        protocol,
        owner: caller.owner,
        submittedBy: caller.name,
      };
      return viewEntry(db, await openEntry(db, entry));
    }),

  list: route("read", "GET", "/entries", "List outside agents' entries, newest first")
    .input(pageRequest)
    .output(pageSchema(summarySchema))
    .query(async ({ ctx, input }) => pageOf((await listEntries(ctx.db)).map(summaryOf), input)),

  get: route("read", "GET", "/entries/{id}", "Get an entry, with what it has left to play")
    .input(byId)
    .output(entrySchema)
    .query(async ({ ctx: { db }, input }) => viewEntry(db, await requireEntry(db, input.id))),
});
