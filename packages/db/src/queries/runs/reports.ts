import type { Report } from "@tandem/core/experiments";
import { reports } from "../../schema/experiments.ts";
import type { Database } from "../../store.ts";

export async function saveReport(
  db: Database,
  experimentId: string,
  scope: string,
  content: Report,
): Promise<void> {
  await db
    .insert(reports)
    .values({ experimentId, scope, title: content.title, content })
    .onConflictDoUpdate({
      target: [reports.experimentId, reports.scope, reports.title],
      set: { content },
    });
}
