import { randomUUID } from "node:crypto";
import { InputError, Random } from "@tandem/core/common";
import { drawSeed, rankedSeeds, selectTasks } from "@tandem/core/environments";
import { actionSchema } from "@tandem/core/gui";
import { type Turn, turnSchema } from "@tandem/core/serving";
import {
  abandonOutsideEpisode,
  type Database,
  entryStateOf,
  findOutsideEpisode,
  findWorkerFor,
  IDLE_MINUTES,
  lockOpenEpisodesOf,
  type OutsideEpisode,
  releaseOutsideEpisode,
  reserveOutsideEpisode,
  resolveSuite,
  type Store,
  withdrawOutsideEpisode,
} from "@tandem/db";
import { TRPCError } from "@trpc/server";
import { z } from "zod";
import type { Environment } from "../../environment.ts";
import { askWorker } from "../ask-worker.ts";
import { conflict, existing, notFound } from "../errors.ts";
import { withDataUrl } from "../images.ts";
import { lookupText } from "../schemas.ts";
import { route, router } from "../trpc.ts";
import { requireEntry } from "./entries.ts";

/** For each member. An open episode holds a page in a worker's browser. */
const DEFAULT_EPISODE_LIMIT = 8;

export const startSchema = z.strictObject({
  entry: z.uuid().optional().describe("The id of the entry that it counts for."),
  suite: lookupText.optional().describe("In place of `entry`, for practice that never ranks."),
  task: lookupText
    .optional()
    .describe("By default an entry's next, or in practice the seed picks one."),
  seed: z
    .int32()
    .nonnegative()
    .optional()
    .describe("By default an entry's next, or a training seed."),
  screenshots: z.boolean().default(true),
  keep: z.boolean().default(true).describe("False stores nothing of a practice episode."),
});
type Start = z.infer<typeof startSchema>;

function requireOwner(owner: string, player: string, what: string): void {
  if (owner === player) return;
  const message = `Only the member who opened this ${what} may play it.`;
  throw new TRPCError({ code: "FORBIDDEN", message });
}

async function reserveRanked(
  db: Database,
  id: string,
  start: Start,
  owner: string,
): Promise<string> {
  const entry = await requireEntry(db, id);
  requireOwner(entry.owner, owner, "entry");
  const tasks = selectTasks(
    entry.suite,
    start.task === undefined ? undefined : [start.task],
    "task",
  );
  if (start.seed !== undefined && !rankedSeeds.includes(start.seed)) {
    throw InputError.at("seed", `an entry plays ${rankedSeeds[0]} to ${rankedSeeds.at(-1)}.`);
  }
  if (!start.keep) throw InputError.at("keep", "an entry's episodes are always kept.");
  const { protocol } = entry;
  const { maxSteps } = entry.suite;
  const common = { stageKey: id, entryId: id, owner, protocol, maxSteps, kept: true };
  const next = (await entryStateOf(db, entry)).remaining.find(
    ({ task, seed }) => tasks.includes(task) && seed === (start.seed ?? seed),
  );
  if (!next)
    throw conflict("The entry has no such episode left. Each task and seed is played once.");
  return reserveOutsideEpisode(db, { ...common, ...next });
}

async function reservePractice(
  db: Database,
  name: string,
  start: Start,
  owner: string,
): Promise<string> {
  const suite = await resolveSuite(db, name);
  const stageKey = randomUUID();
  const tasks = selectTasks(suite, start.task === undefined ? undefined : [start.task], "task");
  const { seed = drawSeed("train", new Random(stageKey)) } = start;
  if (rankedSeeds.includes(seed)) {
    throw InputError.at("seed", "is ranked, so it is played only in an entry: see POST /entries.");
  }
  const { protocol, maxSteps } = suite;
  const episode = { stageKey, entryId: null, owner, protocol, maxSteps, seed, kept: start.keep };
  return reserveOutsideEpisode(db, { ...episode, task: new Random("task", seed).pick(tasks) });
}

function reserve(db: Database, start: Start, owner: string): Promise<string> {
  const { entry, suite } = start;
  if (entry !== undefined && suite === undefined) return reserveRanked(db, entry, start, owner);
  if (suite !== undefined && entry === undefined) return reservePractice(db, suite, start, owner);
  throw InputError.at("suite", "give either `suite`, to practise, or `entry`, to be ranked.");
}

function requireRoom(
  open: string[],
  { TANDEM_EPISODE_LIMIT: most = DEFAULT_EPISODE_LIMIT }: Environment,
): void {
  if (most === 0 || open.length < most) return;
  throw conflict(
    `You have ${open.length} episodes open, which is the lab's TANDEM_EPISODE_LIMIT. Finish one, such as ${open[0]}, or wait ${IDLE_MINUTES} minutes.`,
  );
}

async function shown({ blobs }: Store, turn: Turn): Promise<Turn> {
  return { ...turn, screen: await withDataUrl(blobs, turn.screen) };
}

async function requireOwn(
  db: Database,
  id: string,
  player: string,
): Promise<OutsideEpisode & { worker: string }> {
  const episode = await findOutsideEpisode(db, id);
  if (!episode?.worker)
    throw notFound(
      `outside episode ${id}. One that is not kept is gone once it is over, or after ${IDLE_MINUTES} minutes without a step`,
    );
  requireOwner(episode.owner, player, "episode");
  return { ...episode, worker: episode.worker };
}

/** The worker that holds its page. Throws a 409 unless the episode can go on. */
async function workerOfOpen(db: Database, id: string, player: string): Promise<string> {
  const { worker, expiresAt, withdrawal } = await requireOwn(db, id, player);
  if (!expiresAt) throw conflict(`The episode is over: see GET /episodes/${id}.`);
  if (withdrawal === null) return worker;
  await withdrawOutsideEpisode(db, id);
  throw conflict(withdrawal);
}

const byEpisodeId = z.strictObject({ id: lookupText });

export const outsideEpisodesRouter = router({
  start: route("play suites", "POST", "/episodes", "Start an episode for your own agent to play")
    .input(startSchema)
    .output(turnSchema)
    .mutation(async ({ ctx: { store, db, environment, caller }, input }) => {
      const id = await db.transaction(async (transaction) => {
        requireRoom(await lockOpenEpisodesOf(transaction, caller.owner), environment);
        return reserve(transaction, input, caller.owner);
      });
      try {
        const { screenshots } = input;
        const { task } = existing(await findOutsideEpisode(db, id), `outside episode ${id}`);
        const worker = await findWorkerFor(db, task);
        return await shown(
          store,
          await askWorker(store, "openEpisode", { id, screenshots }, worker),
        );
      } catch (error) {
        await releaseOutsideEpisode(db, id);
        throw error;
      }
    }),

  step: route("play suites", "POST", "/episodes/{id}/step", "Act in your episode")
    .input(byEpisodeId.extend({ action: actionSchema }))
    .output(turnSchema)
    .mutation(async ({ ctx: { store, db, caller }, input }) => {
      const worker = await workerOfOpen(db, input.id, caller.owner);
      return shown(store, await askWorker(store, "stepEpisode", input, worker));
    }),

  turn: route("play suites", "GET", "/episodes/{id}/turn", "See your open episode's screen again")
    .input(byEpisodeId)
    .output(turnSchema)
    .query(async ({ ctx: { store, db, caller }, input }) => {
      const worker = await workerOfOpen(db, input.id, caller.owner);
      return shown(store, await askWorker(store, "viewEpisode", input, worker));
    }),

  close: route("play suites", "POST", "/episodes/{id}/close", "Leave your episode, as failed")
    .input(byEpisodeId)
    .output(byEpisodeId)
    .mutation(async ({ ctx: { store, db, caller }, input }) => {
      const { worker, expiresAt } = await requireOwn(db, input.id, caller.owner);
      if (!expiresAt) return input;
      await abandonOutsideEpisode(store, input.id);
      await askWorker(store, "closePage", input, worker);
      return input;
    }),
});
