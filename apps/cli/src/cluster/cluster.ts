import { join } from "node:path";
import { keptSecret } from "@tandem/db/files";
import { hold, holders, isAlive, withLock } from "../../../../bin/lock.js";
import { secretPath } from "../system/files.ts";
import { LOOPBACK } from "../system/ports.ts";
import { type ClusterOptions, DATABASE_USER, prepareData } from "./data.ts";
import {
  becomesReady,
  lastServer,
  type PostgresServer,
  startServer,
  stopServer,
} from "./server.ts";

interface Cluster {
  databaseUrl: string;
  /** Starts the server again if it has died, and says whether it had. */
  revive(): Promise<boolean>;
  release(): Promise<void>;
}

export function clusterUrl(password: string, port: number): string {
  return `postgresql://${DATABASE_USER}:${password}@${LOOPBACK}:${port}/postgres`;
}

/**
 * The private PostgreSQL cluster of a home. Commands share one server: the first starts it and the
 * last stops it, so the server of a killed command is simply adopted by the next.
 */
export async function holdCluster(options: ClusterOptions): Promise<Cluster> {
  const { home, signal } = options;
  const lock = join(home, "run", "postgres.lock");
  const users = join(home, "run", "postgres.users");
  const password = keptSecret(secretPath(home, "database-password"));

  async function ensureServer(port?: number): Promise<PostgresServer> {
    const last = await lastServer(home);
    if (last && (await becomesReady(home, last))) return last;
    return startServer(await prepareData(options, password), options, port);
  }

  const enter = async (): Promise<[PostgresServer, () => void]> => [
    await ensureServer(),
    hold(users),
  ];
  let [server, leave] = await withLock(lock, enter, { signal });
  return {
    databaseUrl: clusterUrl(password, server.port),
    async revive(): Promise<boolean> {
      if (isAlive(server.identity)) return false;
      // On no other port, since running programs have its address.
      server = await withLock(lock, () => ensureServer(server.port));
      return true;
    },
    release: () =>
      withLock(lock, async () => {
        leave();
        if (holders(users).length === 0) await stopServer((await lastServer(home)) ?? server);
      }),
  };
}
