import { parseSuite } from "@tandem/core/environments";
import { readDocument } from "@tandem/datasets";
import { z } from "zod";
import { withLab } from "../client/connect.ts";
import { noticeSchema, sayNotice } from "../client/notice.ts";
import { watchInterruption } from "../system/interruption.ts";
import { print, say } from "../system/terminal.ts";
import { reportCheck, runCheck } from "./check.ts";

const addedSchema = noticeSchema.extend({
  name: z.string(),
  hash: z.string(),
  tasks: z.array(z.string()),
});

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
    return { added, check: await runCheck(client, added.hash) };
  });

  if (options.json) print(JSON.stringify({ ...added, findings: check?.findings }));
  if (check) reportCheck(check, `${added.name} is added, but its check failed.`, options.json);
}
