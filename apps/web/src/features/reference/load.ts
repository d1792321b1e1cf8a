import { pageApi } from "#server/page-api.ts";
import { apiDocument } from "#server/rest/routes.ts";
import { type Operation, topicsOf } from "./topics.ts";

let topics: Map<string, Operation[]> | undefined;

export async function loadTopics(): Promise<Map<string, Operation[]>> {
  await pageApi();
  topics ??= topicsOf(apiDocument());
  return topics;
}
