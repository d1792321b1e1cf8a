import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, open, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { readIfPresent, writeAtomically } from "@tandem/db/files";
import { z } from "zod";
import { identify, isAlive, pidOf } from "../../../../bin/lock.js";
import { logTail } from "../system/files.ts";
import { freePort, LOOPBACK } from "../system/ports.ts";
import { sendSignal, waitUntil } from "../system/processes.ts";
import { Failure } from "../system/terminal.ts";
import { type ClusterData, type ClusterOptions, postgresEnvironment } from "./data.ts";

/** Another program may take the port first, or a killed server's children may linger. */
const START_ATTEMPTS = 3;
const PATIENCE_SECONDS = 300;

const serverSchema = z.object({ identity: z.string(), port: z.number() });
export type PostgresServer = z.infer<typeof serverSchema>;

const recordPath = (home: string): string => join(home, "run", "postgres.json");
const logPath = (home: string): string => join(home, "logs", "postgres.log");
const pidFile = (home: string): string => join(home, "postgres", "postmaster.pid");

/** The server that was last started in this home, which may have ended since. */
export async function lastServer(home: string): Promise<PostgresServer | undefined> {
  const record = await readIfPresent(recordPath(home));
  return record ? serverSchema.parse(JSON.parse(record)) : undefined;
}

/** Waits while the server starts or stops. False when it has ended. */
export async function becomesReady(home: string, { identity }: PostgresServer): Promise<boolean> {
  const isSettled = async (): Promise<boolean> => {
    const lines = (await readIfPresent(pidFile(home)))?.split("\n") ?? [];
    return (
      !isAlive(identity) || (Number(lines[0]) === pidOf(identity) && lines[7]?.trim() === "ready")
    );
  };
  if (await waitUntil(isSettled, { seconds: PATIENCE_SECONDS })) return isAlive(identity);
  throw new Failure(`PostgreSQL is not getting ready. ${await logTail(logPath(home))}`);
}

export async function startServer(
  data: ClusterData,
  options: ClusterOptions,
  fixedPort?: number,
): Promise<PostgresServer> {
  const { home } = options;
  for (let attempt = 0; attempt < START_ATTEMPTS; attempt++) {
    const last = await lastServer(home);
    if (last) await removeStalePidFile(home, last);
    // The same port again, so that programs which outlived the last server can reconnect.
    const port = fixedPort ?? (await freePort(last?.port));
    const identity = identify(await spawnServer(data, port, options));
    if (!identity) continue;
    const server = { identity, port };
    await writeAtomically(recordPath(home), JSON.stringify(server), { isPrivate: true }).catch(
      async (error: unknown) => {
        // No command would find it again, and it would keep every later server from starting.
        await stopServer(server);
        throw error;
      },
    );
    if (await becomesReady(home, server)) return server;
  }
  throw new Failure(`PostgreSQL did not start. ${await logTail(logPath(home))}`);
}

/** PostgreSQL would trust the file if a zombie or another process had the dead server's id. */
async function removeStalePidFile(home: string, { identity }: PostgresServer): Promise<void> {
  const [pid] = (await readIfPresent(pidFile(home)))?.split("\n") ?? [];
  if (Number(pid) === pidOf(identity) && !isAlive(identity)) await rm(pidFile(home));
}

async function spawnServer(
  { folder, programs, owner }: ClusterData,
  port: number,
  { home, disposable }: ClusterOptions,
): Promise<number> {
  const settings = {
    port,
    listen_addresses: LOOPBACK,
    unix_socket_directories: "",
    max_connections: 200,
    fsync: disposable ? "off" : "on",
  };
  const flags = Object.entries(settings).map(([name, value]) => `--${name}=${value}`);
  await mkdir(dirname(logPath(home)), { recursive: true, mode: 0o700 });
  const log = await open(logPath(home), "a", 0o600);
  try {
    // Detached, so that Ctrl-C does not end it before the programs that use it.
    const child = spawn(join(programs, "postgres"), ["-D", folder, ...flags], {
      ...owner,
      cwd: "/",
      env: postgresEnvironment(),
      detached: true,
      stdio: ["ignore", log.fd, log.fd],
    });
    await once(child, "spawn");
    child.unref();
    return Number(child.pid);
  } finally {
    await log.close();
  }
}

export async function stopServer({ identity }: PostgresServer): Promise<void> {
  // PostgreSQL's fast shutdown, then its immediate one. Neither loses a committed write.
  for (const signal of ["SIGINT", "SIGQUIT"] as const) {
    if (isAlive(identity)) sendSignal(pidOf(identity), signal);
    if (await waitUntil(() => !isAlive(identity), { seconds: 30 })) return;
  }
  throw new Failure(`PostgreSQL (process ${pidOf(identity)}) does not stop.`);
}
