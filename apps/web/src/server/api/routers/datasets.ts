import { at, InputError, sum, unknownValue } from "@tandem/core/common";
import {
  carvedFrom,
  datasetStatisticsSchema,
  isSelected,
  selectSplit,
  splitsOf,
} from "@tandem/core/experiments";
import { actionTypes, type Step, stepSchema } from "@tandem/core/gui";
import {
  type Database,
  findDataset,
  isArchived,
  listDatasetNames,
  listDatasets,
  listSteps,
  type StoredDataset,
  withVersions,
} from "@tandem/db";
import { TRPCError } from "@trpc/server";
import { z } from "zod";
import {
  archived,
  assetsRequest,
  lookupText,
  moment,
  pageSchema,
  paging,
  versions,
  withArchiveFilter,
} from "../schemas.ts";
import { route, router } from "../trpc.ts";

const byName = z.strictObject({
  name: lookupText.describe("A dataset's name, NAME@2 for one version, or its id."),
});

const summarySchema = z.object({
  id: z.string().describe("The hash of its content."),
  name: z.string(),
  origin: z.string().describe("The format that it was read from, or the recipe that made it."),
  protocol: z.string().describe("Scores it unless another is asked for."),
  episodes: z.int(),
  steps: z.int(),
  warnings: z.array(z.string()),
  versions,
  createdAt: moment,
});

const splitSchema = z.object({
  name: z.string(),
  statistics: datasetStatisticsSchema.nullable().describe("Null for a carved split."),
  carvedFrom: z.string().nullable().describe("The split that this one is a tenth of."),
});

const stepFilter = z.object({
  split: lookupText.optional().describe("By default, the first."),
  episode: z.string().optional(),
  actionType: z.enum(actionTypes).optional(),
  tag: z.string().optional().describe("A tag's name, with its value in `value`."),
  value: z.string().optional(),
  search: z.string().optional().describe("Text in the instruction or the step's own, in any case."),
});

function withTotals<Row extends Pick<StoredDataset, "statistics">>(
  dataset: Row,
): Row & { episodes: number; steps: number } {
  const splits = Object.values(dataset.statistics);
  const episodes = sum(splits.map((split) => split.episodes));
  return { ...dataset, episodes, steps: sum(splits.map((split) => split.steps)) };
}

function matches(filter: z.infer<typeof stepFilter>, step: Step): boolean {
  const { episode = step.episode, actionType = step.action.type, search } = filter;
  if (episode !== step.episode || actionType !== step.action.type) return false;
  const texts = [step.instruction, step.stepInstruction];
  return !search || texts.some((text) => text?.toLowerCase().includes(search.toLowerCase()));
}

async function requireDataset(db: Database, name: string): Promise<StoredDataset> {
  const dataset = await findDataset(db, name);
  if (dataset) return dataset;
  const message = unknownValue("dataset", name, await listDatasetNames(db));
  throw new TRPCError({ code: "NOT_FOUND", message });
}

export const datasetsRouter = router({
  list: route("read", "GET", "/datasets", "List the named datasets")
    .input(assetsRequest)
    .output(pageSchema(summarySchema.extend({ splits: z.array(z.string()) })))
    .query(async ({ ctx, input }) => {
      const page = await listDatasets(ctx.db, withArchiveFilter(input));
      const items = (await withVersions(ctx.db, "dataset", page.items)).map((dataset) => ({
        ...withTotals(dataset),
        splits: Object.keys(dataset.statistics),
      }));
      return { ...page, items };
    }),

  get: route("read", "GET", "/datasets/{name}", "Get a dataset, with its splits' statistics")
    .input(byName)
    .output(summarySchema.extend({ splits: z.array(splitSchema), archived }))
    .query(async ({ ctx: { db }, input }) => {
      const dataset = at(
        await withVersions(db, "dataset", [await requireDataset(db, input.name)]),
        0,
      );
      const splits = splitsOf(dataset).map((name) => {
        const statistics = dataset.statistics[name] ?? null;
        return { name, statistics, carvedFrom: statistics ? null : (carvedFrom(dataset) ?? null) };
      });
      return {
        ...withTotals(dataset),
        splits,
        archived: await isArchived(db, "dataset", dataset.name),
      };
    }),

  steps: route("read", "GET", "/datasets/{name}/steps", "List a split's steps")
    .input(byName.extend({ ...stepFilter.shape, ...paging }))
    .output(pageSchema(stepSchema))
    .query(async ({ ctx: { store }, input }) => {
      const dataset = await requireDataset(store.db, input.name);
      const { split = splitsOf(dataset)[0] ?? "", tag, value } = input;
      if ((tag === undefined) !== (value === undefined)) {
        throw InputError.at("tag", "give `tag` and `value` together.");
      }
      const tags = tag === undefined || value === undefined ? {} : { [tag]: value };
      const selection = { ...selectSplit(dataset, split, "testing"), tags };
      const shards = dataset.manifest.splits[selection.split] ?? [];
      const isWanted = (step: Step): boolean => isSelected(selection, step) && matches(input, step);
      return listSteps(store.blobs, shards, isWanted, input);
    }),
});
