import { InputError } from "@tandem/core/common";
import { parseExperiment } from "@tandem/core/experiments";
import {
  checkEntryName,
  type Database,
  listVersions,
  noticeOfName,
  noticeOfRun,
  readCurrentName,
  resolveDataset,
  versionedKinds,
} from "@tandem/db";
import { z } from "zod";
import { lookupText, notice } from "../schemas.ts";
import { route, router } from "../trpc.ts";

const requestSchema = z.strictObject({
  kind: z.enum([...versionedKinds, "entry"]),
  name: lookupText.trim(),
  dataset: lookupText.optional().describe("For an entry: the dataset that it is submitted on."),
  edits: lookupText
    .optional()
    .describe("The id of the version that you change. No notice while the name still means it."),
});

/** Null for an experiment without a name, which gets a free one. Throws `InputError`. */
export async function noticeOfExperiment(db: Database, document: unknown): Promise<string | null> {
  const { name, ...run } = parseExperiment(document);
  return name === undefined ? null : noticeOfRun(db, { ...run, name });
}

export const noticeOfImport = (db: Database, name: string): Promise<string | null> =>
  noticeOfRun(db, { name, recipe: "import", settings: {} });

export const namesRouter = router({
  check: route("read", "GET", "/names", "Say what giving a name would take over")
    .input(requestSchema)
    .output(z.object({ notice }))
    .query(async ({ ctx: { db, caller }, input: { kind, name: given, dataset, edits } }) => {
      if (kind === "entry") {
        if (dataset === undefined) throw InputError.at("dataset", "is needed for an entry.");
        const { id } = await resolveDataset(db, dataset);
        return { notice: await checkEntryName(db, { name: given, dataset: id }, caller) };
      }
      // Only a suite takes new versions under a former name.
      const name = kind === "suite" ? await readCurrentName(db, kind, given) : given;
      const [current] = await listVersions(db, kind, { names: [name] });
      if (current && current.id === edits) return { notice: null };
      return {
        notice: await (kind === "dataset"
          ? noticeOfImport(db, name)
          : noticeOfName(db, kind, name)),
      };
    }),

  checkExperiment: route(
    "run experiments",
    "POST",
    "/names/experiment",
    "Say what launching an experiment would take over",
  )
    .input(z.looseObject({}))
    .output(z.object({ notice }))
    .mutation(async ({ ctx, input }) => ({
      notice: await noticeOfExperiment(ctx.db, input),
    })),
});
