import { listLiveWorkers } from "@tandem/db";
import { TRPCError } from "@trpc/server";
import { z } from "zod";
import { DATABASE_DOWN } from "#ui/lab-outage.ts";
import { whyHalted } from "../../queue/waiting.ts";
import { openRoute, router } from "../trpc.ts";

const unavailable = (message: string, cause?: unknown): TRPCError =>
  new TRPCError({ code: "SERVICE_UNAVAILABLE", message, cause });

export const healthRouter = router({
  check: openRoute("/health", "Whether the database answers and the workers make progress")
    .output(z.object({ status: z.literal("ok"), workers: z.int() }))
    .query(async ({ ctx }) => {
      const workers = await listLiveWorkers(ctx.store.db).catch((cause: unknown) => {
        throw unavailable(DATABASE_DOWN, cause);
      });
      if (workers.length === 0) throw unavailable("No worker is running.");
      const halt = whyHalted(workers);
      if (halt) throw unavailable(halt);
      return { status: "ok", workers: workers.length };
    }),
});
