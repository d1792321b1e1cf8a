import { z } from "zod";
import { say } from "../system/terminal.ts";
import type { RestClient } from "./rest-client.ts";

/** The answer to a request that gives a name. */
export const noticeSchema = z.object({ notice: z.string().nullable() });

const startedSchema = noticeSchema.extend({ id: z.string() });

export function sayNotice({ notice }: z.infer<typeof noticeSchema>): void {
  if (notice) say(notice);
}

/** Starts a run, says what that does to its name, and returns its id. */
export async function startRun(client: RestClient, path: string, body: unknown): Promise<string> {
  const started = await client.post(path, body, startedSchema);
  sayNotice(started);
  return started.id;
}
