import { randomUUID } from "node:crypto";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readStoreSettings } from "@tandem/db/settings";
import { freePort, LOOPBACK } from "../../apps/cli/src/system/ports.ts";
import { S3Objects } from "../../packages/db/src/objects/s3.ts";
import { ensureServer, runServer } from "./servers.ts";

export interface TestSeaweed {
  /** The `S3_*` variables of an empty bucket. */
  variables: Record<string, string>;
  stop(): Promise<void>;
}

const PARTS = ["master", "volume", "filer", "s3"];

/** A free port for each of its parts, by the flag that sets it. */
async function choosePorts(): Promise<Map<string, number>> {
  const ports = new Map<string, number>();
  for (const part of PARTS) {
    for (const flag of [`${part}.port`, `${part}.port.grpc`]) {
      let port = await freePort();
      while ([...ports.values()].includes(port)) port = await freePort();
      ports.set(flag, port);
    }
  }
  return ports;
}

/** A real S3 server, SeaweedFS, on loopback. It checks signatures. */
export async function startSeaweed(): Promise<TestSeaweed> {
  const program = await ensureServer("weed", "seaweedfs");
  const folder = await mkdtemp(join(tmpdir(), "tandem-seaweed-"));
  const credentials = { accessKey: "tests", secretKey: randomUUID() };
  const actions = ["Admin", "Read", "Write", "List"];
  const identities = [{ name: "tests", credentials: [credentials], actions }];
  await writeFile(join(folder, "s3.json"), JSON.stringify({ identities }));
  // A new server would wait 12 s before it made a bucket's second volume.
  await writeFile(join(folder, "master.toml"), "[master.volume_growth]\ncopy_1 = 1\n");

  const ports = await choosePorts();
  const flags = Object.entries({
    ...Object.fromEntries(ports),
    dir: folder,
    ip: LOOPBACK,
    "ip.bind": LOOPBACK,
    "master.telemetry": false,
    "master.peers": "none",
    "master.volumeSizeLimitMB": 1024,
    "volume.max": 100,
    "volume.minFreeSpace": "100MiB",
    "filer.localSocket": join(folder, "filer.sock"),
    s3: true,
    "s3.config": join(folder, "s3.json"),
    "s3.localSocket": join(folder, "s3.sock"),
    "s3.port.iceberg": 0,
  }).map(([flag, value]) => `-${flag}=${value}`);
  const variables = {
    S3_ENDPOINT: `http://${LOOPBACK}:${ports.get("s3.port")}`,
    S3_BUCKET: "tandem",
    S3_ACCESS_KEY_ID: credentials.accessKey,
    S3_SECRET_ACCESS_KEY: credentials.secretKey,
  };

  const { s3 } = readStoreSettings(variables);
  const bucket = s3 && new S3Objects(s3);
  // It has no flag for the place of these.
  const sockets = PARTS.map(
    (part) => `/tmp/seaweedfs-${part}-grpc-${ports.get(`${part}.port.grpc`)}.sock`,
  );
  async function remove(): Promise<void> {
    for (const path of [folder, ...sockets]) await rm(path, { recursive: true, force: true });
  }
  // It listens before it has anywhere to write.
  async function takesWrites(): Promise<void> {
    await bucket?.create();
    await bucket?.write("ready", Buffer.from("ready"));
    await bucket?.delete("ready");
  }
  try {
    const stop = await runServer(
      [program, "-logtostderr", "server", ...flags],
      folder,
      takesWrites,
    );
    return { variables, stop: () => stop().then(remove) };
  } catch (error) {
    await remove();
    throw error;
  }
}
