import { join } from "node:path";
import { readDocument } from "@tandem/datasets";
import {
  createFirstInvitation,
  hasExperiments,
  labAuthor,
  type Store,
  submitExperiment,
} from "@tandem/db";
import { checkout, homeFolder } from "../../../../bin/folders.js";
import { holders, pidOf } from "../../../../bin/lock.js";
import { labLock, startLab } from "../lab/lab.ts";
import { findRunningLab } from "../lab/record.ts";
import { readEnvironment } from "../system/environment.ts";
import { untilAborted, watchInterruption } from "../system/interruption.ts";
import { Failure, print, say } from "../system/terminal.ts";

interface StartOptions {
  port: number;
  host: string;
  quickstart: boolean;
}

export async function start({ port, host, quickstart }: StartOptions): Promise<void> {
  const home = homeFolder();
  const signal = watchInterruption();
  const links: [label: string, path: string][] = [];

  async function beforeServing(store: Store): Promise<void> {
    const invitation = await createFirstInvitation(store.db);
    if (invitation) links.push(["Create the first account", `/join/${invitation}`]);
    if (!quickstart || (await hasExperiments(store.db))) return;
    const document = await readDocument(join(checkout, "examples", "quickstart.yaml"));
    const { id } = await submitExperiment(store, document, labAuthor("tandem start"));
    links.push(["Watch the quickstart", `/experiments/${id}`]);
  }

  const lab = await startLab({ home, host, port, temporary: false, signal, beforeServing });
  if (!lab) throw await alreadyRunning(home);
  // Standard output is then for lines of JSON alone.
  const announce = readEnvironment().TANDEM_LOGS === "stdout" ? say : print;
  announce(
    [
      `\nTandem is running at ${lab.publicUrl}`,
      ...(lab.url === lab.publicUrl ? [] : [`It listens on ${lab.url}`]),
      `Data and logs: ${home}`,
      ...links.map(([label, path]) => `${label}: ${lab.publicUrl}${path}`),
      "Press Ctrl-C to stop.",
    ].join("\n"),
  );
  await untilAborted(signal);
  say("Stopping…");
  await lab.stop();
}

async function alreadyRunning(home: string): Promise<Failure> {
  const running = await findRunningLab(home);
  const state = running ? `running at ${running.publicUrl}` : "starting or stopping";
  const owner = `process ${holders(labLock(home)).map(pidOf).join()}`;
  const advice = running?.temporary
    ? "Another command started it: wait for that one to end"
    : "Use that one, or stop it";
  return new Failure(
    `The lab in ${home} is already ${state} (${owner}). ${advice}. ` +
      "For a second lab, set another TANDEM_HOME and --port.",
  );
}
