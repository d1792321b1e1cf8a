import { groupBy } from "@tandem/core/common";
import {
  aspectTitles,
  parseSuite,
  suiteFindingSchema,
  taskNameOf,
} from "@tandem/core/environments";
import { readDocument } from "@tandem/datasets";
import { z } from "zod";
import { withLab } from "../client/connect.ts";
import { follow, requireSuccess, runSchema } from "../client/follow.ts";
import { noticeSchema, sayNotice } from "../client/notice.ts";
import { watchInterruption } from "../system/interruption.ts";
import { Failure, print, say } from "../system/terminal.ts";

const addedSchema = noticeSchema.extend({
  name: z.string(),
  hash: z.string(),
  tasks: z.array(z.string()),
});
const checkSchema = runSchema.extend({ findings: z.array(suiteFindingSchema) });

export async function suite(
  file: string,
  options: { check: boolean; json?: boolean },
): Promise<void> {
  // The lab checks it too, but a typo should not have to wait for a lab to start.
  const definition = await readDocument(file, parseSuite);

  const { added, check } = await withLab(watchInterruption(), async (client) => {
    const added = await client.post("/suites", definition, addedSchema);
    sayNotice(added);
    say(`Added: ${(await client.locate()).publicUrl}/suites/${added.name}`);
    if (!options.check) return { added };
    const { id } = await client.post(`/suites/${added.hash}/check`, {}, runSchema);
    return { added, check: await follow(client, `/suite-checks/${id}`, checkSchema) };
  });

  if (options.json) print(JSON.stringify({ ...added, findings: check?.findings }));
  if (!check) return;
  requireSuccess(check);
  for (const [task, findings] of options.json ? [] : groupBy(check.findings, ({ task }) => task)) {
    print(taskNameOf(task).name);
    for (const { aspect, verdict, note } of findings)
      print(`  ${verdict.padEnd(8)}  ${aspectTitles[aspect]}. ${note}`.trimEnd());
  }
  if (check.findings.some(({ verdict }) => verdict === "failed"))
    throw new Failure(`${added.name} is added, but its check failed.`);
}
