import { listLiveWorkers } from "@tandem/db";
import { TRPCError } from "@trpc/server";
import { z } from "zod";
import { openRoute, router } from "../trpc.ts";

const unavailable = (message: string, cause?: unknown): TRPCError =>
  new TRPCError({ code: "SERVICE_UNAVAILABLE", message, cause });

export const healthRouter = router({
  check: openRoute("/health", "Whether the database and a worker answer")
    .output(z.object({ status: z.literal("ok"), workers: z.int() }))
    .query(async ({ ctx }) => {
      const workers = await listLiveWorkers(ctx.store.db).catch((cause: unknown) => {
        throw unavailable("The database does not answer.", cause);
      });
      if (workers.length === 0) throw unavailable("No worker is running.");
      return { status: "ok", workers: workers.length };
    }),
});
