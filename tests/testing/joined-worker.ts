import { rm } from "node:fs/promises";
import { type Outcome, type RunningCommand, startTandem, temporaryFolder } from "./command.ts";

export interface JoinedWorker extends RunningCommand {
  home: string;
  stop(): Promise<Outcome>;
}

/** A real `tandem worker` in a fresh home of its own, as on another machine. */
export async function startJoinedWorker(variables: NodeJS.ProcessEnv): Promise<JoinedWorker> {
  const home = await temporaryFolder();
  const worker = startTandem(["worker"], { env: { ...variables, TANDEM_HOME: home } });
  async function stop(): Promise<Outcome> {
    worker.process.kill("SIGINT");
    const outcome = await worker.ended;
    await rm(home, { recursive: true, force: true });
    return outcome;
  }
  try {
    await worker.printed(/Worker started/);
    return { ...worker, home, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
