import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";

export const exampleFolder = fileURLToPath(new URL("../../examples/own-site", import.meta.url));

/** The example's app, on a free port. */
export async function startDepot(): Promise<{ origin: string; stop(): void }> {
  const server = spawn(process.execPath, [`${exampleFolder}/server.js`, "0"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [origin = ""] = String(await once(server.stdout, "data")).match(/http\S+/) ?? [];
  return { origin, stop: () => void server.kill() };
}
