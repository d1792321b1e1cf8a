import { type ChildProcessByStdio, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable, Writable } from "node:stream";
import { fileURLToPath } from "node:url";
import type { z } from "zod";
import { runQuietly } from "../../apps/cli/src/system/processes.ts";
import { cacheFolder } from "../../bin/folders.js";

const peersFolder = fileURLToPath(new URL("peers", import.meta.url));

/** An interpreter with the packages of `peers/requirements.txt`, installed at first use. */
export async function ensureBrowserPeers(): Promise<string> {
  const requirements = join(peersFolder, "requirements.txt");
  const version = createHash("sha256")
    .update(await readFile(requirements))
    .digest("hex");
  const folder = join(cacheFolder(), `peers-${version.slice(0, 8)}`);
  const python = join(folder, "bin", "python");
  const installed = join(folder, "installed");
  if (!existsSync(installed)) {
    console.error(`Installing the peers in ${folder}…`);
    await runQuietly(["python3", "-m", "venv", "--clear", folder]);
    await runQuietly([python, "-m", "pip", "install", "-q", "-r", requirements]);
    await writeFile(installed, "");
  }
  return python;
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
