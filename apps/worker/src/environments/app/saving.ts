import { setTimeout as sleep } from "node:timers/promises";
import { type SiteSession, withDeadline } from "@tandem/browser";
import { EnvironmentError } from "@tandem/core/environments";
import { z } from "zod";
import type { App } from "./folder.ts";

const SAVING_MS = 10_000;
const POLL_MS = 20;

const evaluatedSchema = z.object({
  result: z.object({ value: z.unknown().optional(), description: z.string().optional() }),
  exceptionDetails: z.object({}).optional(),
});

/** Asks until the app's `saved` gives true, throws, or has had its time. Returns how it fell short. */
export async function awaitSaved(
  { name, saved }: App,
  session: SiteSession,
): Promise<string | undefined> {
  // A page with an open dialog runs no script.
  if (saved === undefined || session.hasDialog) return undefined;
  const until = performance.now() + SAVING_MS;
  const question = { expression: saved, returnByValue: true, awaitPromise: true };
  while (performance.now() < until) {
    const asking = session.tab.session.send("Runtime.evaluate", question);
    const answer = await withDeadline(`Asking whether "${name}" has saved`, SAVING_MS, asking);
    const { result, exceptionDetails } = evaluatedSchema.parse(answer);
    if (exceptionDetails)
      return `threw ${(result.description ?? `${result.value}`).split("\n")[0]}`;
    if (result.value === true) return undefined;
    await sleep(POLL_MS);
  }
  return `did not give true within ${SAVING_MS / 1000} s`;
}

/** On a start page, where only the app's folder can be at fault. */
export async function requireSaved(app: App, session: SiteSession): Promise<void> {
  const fault = await awaitSaved(app, session);
  if (fault)
    throw new EnvironmentError(
      `The setting \`saved\` of the app "${app.name}" must give true on its start page, and ${fault}.`,
    );
}
