import { z } from "zod";
import { say } from "../system/terminal.ts";

/** The answer to a request that gives a name. */
export const noticeSchema = z.object({ notice: z.string().nullable() });

export const startedSchema = noticeSchema.extend({ id: z.string() });

export function sayNotice({ notice }: z.infer<typeof noticeSchema>): void {
  if (notice) say(notice);
}
