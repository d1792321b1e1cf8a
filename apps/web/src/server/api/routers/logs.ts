import { listLogLines, logLevels } from "@tandem/db";
import { z } from "zod";
import { logLineSchema, requireExperiment } from "../../runs/experiment-view.ts";
import { byId, pageSchema, paging } from "../schemas.ts";
import { route, router } from "../trpc.ts";

const filter = {
  first: z.enum(["oldest", "newest"]).default("oldest"),
  level: z.enum(logLevels).optional(),
};

export const logsRouter = router({
  list: route("read", "GET", "/experiments/{id}/logs", "List the lines of a run's log")
    .input(byId.extend({ ...filter, ...paging }))
    .output(pageSchema(logLineSchema))
    .query(async ({ ctx: { db }, input }) => {
      await requireExperiment(db, input.id);
      return listLogLines(db, input.id, input);
    }),
});
