import { groupBy } from "@tandem/core/common";
import { aspectTitles, suiteFindingSchema, taskNameOf } from "@tandem/core/environments";
import { z } from "zod";
import { withLab } from "../client/connect.ts";
import { follow, requireSuccess, runSchema } from "../client/follow.ts";
import type { RestClient } from "../client/rest-client.ts";
import { watchInterruption } from "../system/interruption.ts";
import { Failure, print } from "../system/terminal.ts";

const checkSchema = runSchema.extend({ findings: z.array(suiteFindingSchema) });
type SuiteCheck = z.infer<typeof checkSchema>;

export async function runCheck(
  client: RestClient,
  suite: string,
  tasks?: string[],
): Promise<SuiteCheck> {
  const path = `/suites/${encodeURIComponent(suite)}/check`;
  const { id } = await client.post(path, { tasks }, runSchema);
  return follow(client, `/suite-checks/${id}`, checkSchema);
}

/** Throws `Failure`, with `failure` as its message if a finding failed. */
export function reportCheck(run: SuiteCheck, failure: string, json = false): void {
  requireSuccess(run);
  for (const [task, findings] of json ? [] : groupBy(run.findings, ({ task }) => task)) {
    print(taskNameOf(task).name);
    for (const { aspect, verdict, note } of findings)
      print(`  ${verdict.padEnd(8)}  ${aspectTitles[aspect]}. ${note}`.trimEnd());
  }
  if (run.findings.some(({ verdict }) => verdict === "failed")) throw new Failure(failure);
}

export async function check(
  suite: string,
  { task, json }: { task?: string[]; json?: boolean },
): Promise<void> {
  const run = await withLab(watchInterruption(), (client) => runCheck(client, suite, task));
  if (json) print(JSON.stringify({ name: suite, findings: run.findings }));
  reportCheck(run, `The check of ${suite} failed.`, json);
}
