import { randomUUID } from "node:crypto";
import { tmpdir } from "node:os";
import { apt } from "../../apps/cli/src/programs/install.ts";
import { freePort, LOOPBACK } from "../../apps/cli/src/system/ports.ts";
import { withRedis } from "../../packages/db/src/redis.ts";
import { ensureServer, runServer } from "./servers.ts";

export interface TestRedis {
  url: string;
  flush(): Promise<void>;
  /** Kills it. */
  stop(): Promise<void>;
  /** After `stop`: empty, at the same address. */
  startAgain(): Promise<void>;
}

/** A real Redis on loopback, with a password, which keeps nothing on disk. */
export async function startRedis(): Promise<TestRedis> {
  const program = await ensureServer("redis-server", "redis-server", [apt("redis-server")]);
  const [port, password] = [await freePort(), randomUUID()];
  const url = `redis://:${password}@${LOOPBACK}:${port}`;
  const options = ["--bind", LOOPBACK, "--port", `${port}`, "--requirepass", password];
  const start = (): ReturnType<typeof runServer> =>
    runServer([program, ...options, "--save", ""], tmpdir(), () =>
      withRedis(url, (redis) => redis.ping()),
    );
  let stop = await start();
  return {
    url,
    async flush(): Promise<void> {
      await withRedis(url, (redis) => redis.flushall());
    },
    stop: () => stop(),
    async startAgain(): Promise<void> {
      stop = await start();
    },
  };
}
