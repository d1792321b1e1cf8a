import { join } from "node:path";
import { type CheckupFinding, failed, ok, skipped, warning } from "@tandem/core/common";
import { z } from "zod";
import { isWebBuilt } from "../lab/build.ts";
import { findRunningLab } from "../lab/record.ts";
import { causeOf } from "../lab/stored.ts";
import { readEnvironment } from "../system/environment.ts";
import { counted } from "../system/sizes.ts";

const PATIENCE_MS = 15_000;

const healthSchema = z.union([
  z.object({ workers: z.number() }),
  z.object({ code: z.string(), message: z.string() }),
]);

async function ask(url: string, path: string, token?: string): Promise<[number, unknown]> {
  const response = await fetch(`${url}/api/v1${path}`, {
    headers: token ? { Authorization: `Bearer ${token}` } : {},
    redirect: "manual",
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  return [response.status, await response.json().catch(() => undefined)];
}

/** The lab that commands would talk to: the one at `TANDEM_URL`, or else the home's. */
export async function checkRunning(
  home: string,
): Promise<Record<"web" | "workers", CheckupFinding>> {
  const { TANDEM_URL, TANDEM_TOKEN } = readEnvironment();
  const lab = TANDEM_URL ? { url: TANDEM_URL, token: TANDEM_TOKEN } : await findRunningLab(home);
  if (!lab) {
    const web = (await isWebBuilt())
      ? skipped("It is built, and not running.", null)
      : warning("It is not built from these sources.", "`tandem start` builds it.");
    return { web, workers: skipped("The lab is not running.", null) };
  }
  const logOf = (name: string): string =>
    TANDEM_URL ? `logs/${name}.log in the lab's home` : join(home, "logs", `${name}.log`);
  const unanswered = (cause: string) => ({
    web: failed(
      `${lab.url} does not answer as a lab does (${cause}).`,
      `${TANDEM_URL ? "Check TANDEM_URL, and see" : "See"} ${logOf("web")}`,
    ),
    workers: skipped("The web app does not answer.", null),
  });

  try {
    const [status, body] = await ask(lab.url, "/health");
    const health = healthSchema.safeParse(body).data;
    if (!health) return unanswered(`HTTP ${status}`);
    const [access] = await ask(lab.url, "/me", lab.token);
    return {
      web:
        access === 401
          ? failed(
              `${lab.url} answers, and does not accept ${TANDEM_URL ? "TANDEM_TOKEN" : "the command line's token"}.`,
              TANDEM_URL
                ? "On the lab's machine, `tandem token create NAME` makes one."
                : "Start the lab again, which makes a new one.",
            )
          : ok(`It answers at ${lab.url}.`),
      workers:
        "workers" in health
          ? ok(`${counted(health.workers, "worker")} running.`)
          : failed(health.message, `See ${logOf("worker")}`),
    };
  } catch (error) {
    return unanswered(causeOf(error instanceof Error && error.cause ? error.cause : error));
  }
}
