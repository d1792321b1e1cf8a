import { sum } from "@tandem/core/common";
import { listExperimentEpisodes, openStore, type Store } from "@tandem/db";
import { findRunningLab } from "../../apps/cli/src/lab/record.ts";
import { pidOf } from "../../bin/lock.js";
import { startTestLab } from "../../tests/testing/lab.ts";
import { Client } from "../client.ts";

export const AGENT = "taught";

/** A shorter quickstart. Its agent ends many episodes early, which raises each step's overhead. */
const schooling = { rounds: 2, stepsPerTask: 50, trainingSteps: 120, grounderSteps: 100 };
const ALL = 1_000_000;

export interface TaughtLab {
  client: Client;
  store: Store;
  /** Of the process that runs it. */
  pid: number;
}

/** A whole lab that holds the agent `taught`. */
export async function withTaughtLab<Result>(
  variables: NodeJS.ProcessEnv,
  work: (lab: TaughtLab) => Promise<Result>,
): Promise<Result> {
  const lab = await startTestLab(variables);
  try {
    const client = new Client(lab);
    await client.complete("/experiments", { name: AGENT, recipe: "explore", ...schooling });
    const record = await findRunningLab(lab.home);
    if (!record) throw new Error("The lab has stopped");
    const store = openStore({ databaseUrl: record.databaseUrl, home: lab.home });
    return await work({ client, store, pid: pidOf(record.identity) }).finally(store.close);
  } finally {
    await lab.stop();
  }
}

/** The steps that an experiment has stored so far. */
export async function stepsOf({ db }: Store, experiment: string): Promise<number> {
  const { items } = await listExperimentEpisodes(db, experiment, { limit: ALL });
  return sum(items.map(({ stepCount }) => stepCount));
}
