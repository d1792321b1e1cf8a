import { join } from "node:path";
import { createToken, findToken, listLiveWorkers, type Store } from "@tandem/db";
import { keptSecret, readIfPresent, writeAtomically } from "@tandem/db/files";
import { leadLab } from "@tandem/db/workers";
import { tryLock } from "../../../../bin/lock.js";
import manifest from "../../../../package.json" with { type: "json" };
import { ensureChromium } from "../programs/chromium.ts";
import { readEnvironment } from "../system/environment.ts";
import { logTail, secretPath } from "../system/files.ts";
import { waitUntil } from "../system/processes.ts";
import { Failure, say } from "../system/terminal.ts";
import { checkAddress, localUrl } from "./address.ts";
import { ensureWebBuild } from "./build.ts";
import { openDatabase } from "./database.ts";
import { prepareHome } from "./home.ts";
import { announceLab, type LabRecord } from "./record.ts";
import { Service } from "./service.ts";
import { webOptions, workerOptions } from "./services.ts";

const HEALTH_SECONDS = 180;
const FAILURES_AT_START = 3;

interface LabOptions {
  home: string;
  host: string;
  port: number;
  temporary: boolean;
  signal: AbortSignal;
  /** Runs on the migrated database before any request can arrive. */
  beforeServing?(store: Store): Promise<void>;
}

export interface RunningLab extends Omit<LabRecord, "identity"> {
  stop(): Promise<void>;
}

type Undo = () => void | Promise<void>;

export const labLock = (home: string): string => join(home, "run", "lab.lock");

/** Starts the database, the web app and a worker. Undefined if the home's lab is already taken. */
export async function startLab(options: LabOptions): Promise<RunningLab | undefined> {
  await prepareHome(options.home);
  const unlock = tryLock(labLock(options.home));
  if (!unlock) return undefined;

  const undos: Undo[] = [unlock];
  async function stop(): Promise<void> {
    const undo = undos.pop();
    if (!undo) return;
    try {
      await undo();
    } finally {
      await stop();
    }
  }
  try {
    return { ...(await startParts(options, undos)), stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

async function startParts(options: LabOptions, undos: Undo[]): Promise<Omit<RunningLab, "stop">> {
  const { home, host, temporary, signal } = options;
  const { DATABASE_URL, TANDEM_PUBLIC_URL } = readEnvironment();
  await checkAddress(host, options.port);
  const { databaseUrl, store, close } = await openDatabase(home, DATABASE_URL, signal);
  undos.push(close);
  undos.push(await leadLab(store, { version: manifest.version, warn: say }));
  const chromium = await ensureChromium(signal);
  await ensureWebBuild(signal);

  // Again, because a first build leaves time for another program to take the port.
  const port = await checkAddress(host, options.port);
  const authSecret = process.env.AUTH_SECRET || keptSecret(secretPath(home, "session-key"));
  const token = await commandLineToken(home, store);
  await options.beforeServing?.(store);

  const shared = { home, databaseUrl };
  const web = webOptions(shared, { host, port, authSecret, publicUrl: TANDEM_PUBLIC_URL });
  const services = [new Service(web), new Service(workerOptions(shared, chromium))];
  undos.push(async () => {
    await Promise.all(services.map((service) => service.stop()));
  });

  const url = localUrl(host, port);
  await waitForStart(() => isUp(url, store), services, signal);
  const lab = { url, publicUrl: TANDEM_PUBLIC_URL ?? url, token, databaseUrl, temporary };
  undos.push(await announceLab(home, lab));
  return lab;
}

/** What commands on this machine sign in with. Whoever can read it can read the database too. */
async function commandLineToken(home: string, { db }: Store): Promise<string> {
  const path = secretPath(home, "command-line-token");
  const kept = await readIfPresent(path);
  if (kept && (await findToken(db, kept))) return kept;
  const { secret } = await createToken(db, { name: "command line" });
  await writeAtomically(path, secret, { isPrivate: true });
  return secret;
}

async function waitForStart(
  hasStarted: () => Promise<boolean>,
  services: Service[],
  signal: AbortSignal,
): Promise<void> {
  const broken = (): Service[] => services.filter(({ failures }) => failures >= FAILURES_AT_START);
  const isSettled = async (): Promise<boolean> => broken().length > 0 || (await hasStarted());
  const settled = await waitUntil(isSettled, { seconds: HEALTH_SECONDS, signal });
  const suspects = settled ? broken() : services;
  if (suspects.length === 0) return;

  const tails = await Promise.all(suspects.map(({ options: { log } }) => log && logTail(log)));
  throw new Failure(["The lab did not start.", ...tails].join("\n"));
}

/** Work that has halted on a joined worker turns health red, but must not keep the lab from starting. */
async function isUp(url: string, { db }: Store): Promise<boolean> {
  try {
    const response = await fetch(`${url}/api/v1/health`, { signal: AbortSignal.timeout(5_000) });
    await response.body?.cancel();
    return (
      response.ok ||
      (response.status === 503 &&
        (await listLiveWorkers(db)).some(({ state }) => state === "stuck" || state === "cut-off"))
    );
  } catch {
    return false;
  }
}
