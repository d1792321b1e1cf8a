import { at, Random, range } from "@tandem/core/common";
import { createShare, episodes, findLeaderboard, openStore, results, type Store } from "@tandem/db";
import { findRunningLab } from "../../apps/cli/src/lab/record.ts";
import { startTestLab, type TestLab } from "../../tests/testing/lab.ts";
import { type Benchmark, type Measured, median, rounded } from "../benchmark.ts";
import { fill } from "./fill.ts";

const TARGET_MS = 200;
const LEAST = { experiments: 1000, steps: 1_000_000 };
const ROUNDS = 60;
const WARM_UP_ROUNDS = 3;

/** What a round asks about: a run and an episode drawn at random, and the fullest board. */
type Subjects = Record<"run" | "result" | "episode" | "board" | "secret", string>;

const paths = [
  "/experiments",
  "/experiments?status=cancelled",
  "/experiments?search=load-9&tag=group-3",
  "/run-tags",
  "/agents",
  "/experiments/{run}",
  "/experiments/{run}/stages",
  "/experiments/{run}/curves",
  "/experiments/{run}/logs",
  "/experiments/{run}/episodes",
  "/experiments/{run}/results",
  "/results/{result}/failures",
  "/episodes/{episode}",
  "/leaderboards",
  "/leaderboards/{board}",
  "/shared/{secret}",
  "/shared/{secret}/csv",
];

/** Until the last byte of the answer. */
async function milliseconds({ url, token }: TestLab, path: string): Promise<number> {
  const start = performance.now();
  const response = await fetch(`${url}/api/v1${path}`, {
    headers: { Authorization: `Bearer ${token}` },
  });
  const body = await response.text();
  if (!response.ok) throw new Error(`${path} answered ${response.status}: ${body}`);
  return performance.now() - start;
}

async function subjectsOf(store: Store, keys: readonly string[]): Promise<() => Subjects> {
  const { db } = store;
  const boards = await Promise.all(keys.map((key) => findLeaderboard(store, key)));
  const fullest = at(
    boards.flatMap((board) => board ?? []).sort((a, b) => b.entryCount - a.entryCount),
    0,
  );
  const { secret } = await createShare(db, fullest, "benchmark");
  const runs = await db.select({ run: results.experimentId, result: results.id }).from(results);
  const played = await db.select({ episode: episodes.id }).from(episodes);
  const random = new Random("queries");
  return () => ({ ...random.pick(runs), ...random.pick(played), board: fullest.key, secret });
}

async function measure(lab: TestLab, store: Store, scale: number): Promise<Measured> {
  const start = performance.now();
  const keys = await fill(store, scale);
  // As PostgreSQL would have by itself, in a lab that filled over months.
  await store.db.execute("vacuum analyze");
  const fillSeconds = rounded((performance.now() - start) / 1000);
  const { rows } = await store.db.execute<typeof LEAST>(`select
    (select count(*)::int from experiments) as experiments,
    (select sum(step_count)::int from episodes) as steps`);
  const stored = at(rows, 0);

  const draw = await subjectsOf(store, keys);
  const times = new Map(paths.map((path): [string, number[]] => [path, []]));
  for (const round of range(WARM_UP_ROUNDS + ROUNDS)) {
    const subjects: Record<string, string> = draw();
    for (const [path, taken] of times) {
      const address = path.replace(/\{(\w+)\}/, (_, name) => String(subjects[name]));
      const time = await milliseconds(lab, address);
      if (round >= WARM_UP_ROUNDS) taken.push(time);
    }
  }

  const queries = [...times].map(([path, taken]) => {
    const p95 = at(
      taken.toSorted((a, b) => a - b),
      Math.ceil(0.95 * taken.length) - 1,
    );
    return { path, medianMs: rounded(median(taken)), p95Ms: rounded(p95) };
  });
  const misses = queries
    .filter(({ p95Ms }) => p95Ms > TARGET_MS)
    .map(
      ({ path, p95Ms }) => `${path} takes ${p95Ms} ms at the 95th percentile, over ${TARGET_MS}`,
    );
  if (stored.experiments < LEAST.experiments || stored.steps < LEAST.steps) {
    misses.push(`the lab holds only ${stored.experiments} experiments and ${stored.steps} steps`);
  }
  return { figures: { stored, fillSeconds, rounds: ROUNDS, targetMs: TARGET_MS, queries }, misses };
}

/** The list, run and leaderboard queries over HTTP, in a lab of its own that is full of generated runs. */
export const queries: Benchmark = async ({ scale }) => {
  // The load must never reach a database that the environment names.
  const lab = await startTestLab({ DATABASE_URL: undefined, TANDEM_PUBLIC_URL: undefined });
  try {
    const record = await findRunningLab(lab.home);
    if (!record) throw new Error("The benchmark's lab has stopped");
    const store = openStore({ databaseUrl: record.databaseUrl, home: lab.home });
    return await measure(lab, store, scale).finally(() => store.close());
  } finally {
    await lab.stop();
  }
};
