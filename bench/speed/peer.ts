import { type ChildProcessByStdio, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable, Writable } from "node:stream";
import { fileURLToPath } from "node:url";
import type { z } from "zod";
import { ensureVirtualEnvironment, pythonIn } from "../../apps/worker/src/programs/python.ts";
import { cacheFolder } from "../../bin/folders.js";

const peersFolder = fileURLToPath(new URL("peers", import.meta.url));

/** An interpreter with the packages of `peers/requirements.txt`, installed at first use. */
export async function ensureBrowserPeers(): Promise<string> {
  const requirements = join(peersFolder, "requirements.txt");
  const peers = { name: "peers", requirements, cacheFolder: cacheFolder() };
  const announce = (folder: string): void => console.error(`Installing the peers in ${folder}…`);
  return pythonIn(await ensureVirtualEnvironment(peers, announce));
}

/** A program in `peers/`, which answers each line of JSON with one. It times its own work. */
export class Peer {
  private readonly child: ChildProcessByStdio<Writable, Readable, null>;
  private readonly lines: AsyncIterator<string>;
  private readonly ended: Promise<unknown>;

  constructor(
    python: string,
    private readonly script: string,
    variables: NodeJS.ProcessEnv = {},
  ) {
    this.child = spawn(python, ["-B", join(peersFolder, script)], {
      env: { ...process.env, ...variables },
      stdio: ["pipe", "pipe", "inherit"],
    });
    this.ended = once(this.child, "exit");
    this.lines = createInterface(this.child.stdout)[Symbol.asyncIterator]();
  }

  async ask<Answer>(request: object, schema: z.ZodType<Answer>): Promise<Answer> {
    this.child.stdin.write(`${JSON.stringify(request)}\n`);
    const { done, value } = await this.lines.next();
    if (done) throw new Error(`The peer ${this.script} ended. Its reason is above.`);
    return schema.parse(JSON.parse(value));
  }

  async close(): Promise<void> {
    this.child.stdin.end();
    await this.ended;
  }
}
