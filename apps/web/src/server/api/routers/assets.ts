import { newNameSchema } from "@tandem/core/common";
import {
  type Asset,
  type AssetKind,
  changeAsset,
  type Dependant,
  deleteAsset,
  dependantKinds,
  findAsset,
  mayBeOwnedBy,
} from "@tandem/db";
import { z } from "zod";
import { assetKinds } from "../../assets/kinds.ts";
import { authorise, type Caller } from "../../auth/caller.ts";
import { conflict, existing } from "../errors.ts";
import { lookupText } from "../schemas.ts";
import { route, router } from "../trpc.ts";

const MOST_LISTED = 20;
const MOST_IN_MESSAGE = 3;

const removes = z.array(z.string()).describe("What deleting it removes, in words.");

const dependantsSchema = z
  .object({
    dependants: z
      .array(z.object({ kind: z.enum(dependantKinds), id: z.string(), name: z.string() }))
      .describe(`The first ${MOST_LISTED}. While there is one, it cannot be deleted.`),
    dependantCount: z.int(),
    removes,
  })
  .meta({ id: "Dependants" });

const archivingSchema = z.object({ name: z.string(), archived: z.boolean() });

function stillNeeded(name: string, dependants: readonly Dependant[]): string {
  const named = dependants
    .slice(0, MOST_IN_MESSAGE)
    .map((each) => `the ${each.kind} "${each.name}"`);
  const more = dependants.length - named.length;
  const all = new Intl.ListFormat("en").format(more > 0 ? [...named, `${more} more`] : named);
  return `"${name}" is still needed by ${all}. Archive it instead, or delete what needs it first.`;
}

function requireHolder(caller: Caller, { holder }: Asset): void {
  if (!holder || holder.owner === caller.owner || mayBeOwnedBy(caller, holder.owner)) return;
  authorise(caller, "rename others' submissions");
}

/** The same five routes for every kind. */
function assetRouter(kind: AssetKind) {
  const { parameter, reference, right } = assetKinds[kind];
  const path = `/${kind}s/{${parameter}}` as const;
  const one = `${/^[aeiou]/.test(kind) ? "an" : "a"} ${kind}`;
  const target = z.strictObject({ [parameter]: lookupText.describe(reference) });
  const referenceIn = (input: z.infer<typeof target>): string => input[parameter] ?? "";
  const known = <Found>(found: Found | undefined, input: z.infer<typeof target>): Found =>
    existing(found, `${kind} "${referenceIn(input)}" of this lab's own`);

  const archiving = (verb: string, summary: string, archived: boolean) =>
    route(right, "POST", `${path}/${verb}`, summary)
      .input(target)
      .output(archivingSchema)
      .mutation(async ({ ctx: { db }, input }) => {
        const changed = await changeAsset(db, kind, referenceIn(input), async (asset) => {
          await asset.setArchived(archived);
          return { name: asset.name, archived };
        });
        return known(changed, input);
      });

  return router({
    dependants: route("read", "GET", `${path}/dependants`, `Say what depends on ${one}`)
      .input(target)
      .output(dependantsSchema)
      .query(async ({ ctx: { db }, input }) => {
        const asset = known(await findAsset(db, kind, referenceIn(input)), input);
        const { dependants, removes } = await asset.planRemoval();
        const dependantCount = dependants.length;
        return { dependants: dependants.slice(0, MOST_LISTED), dependantCount, removes };
      }),

    rename: route(right, "POST", `${path}/rename`, `Rename ${one}`)
      .input(
        z.strictObject({ ...target.shape, to: newNameSchema.describe("A name that is free.") }),
      )
      .output(z.object({ name: z.string(), formerName: z.string() }))
      .mutation(async ({ ctx: { db, caller }, input }) => {
        const changed = await changeAsset(db, kind, referenceIn(input), async (asset) => {
          requireHolder(caller, asset);
          if (input.to !== asset.name) await asset.rename(input.to);
          return { name: input.to, formerName: asset.name };
        });
        return known(changed, input);
      }),

    archive: archiving("archive", `Take ${one} off the lists`, true),
    restore: archiving("restore", `Undo ${one}'s archiving`, false),

    delete: route(right, "DELETE", path, `Delete ${one} that nothing depends on`)
      .input(target)
      .output(z.object({ removes }))
      .mutation(async ({ ctx: { db }, input }) => {
        const deletion = known(await deleteAsset(db, kind, referenceIn(input)), input);
        if (deletion.dependants.length === 0) return deletion;
        throw conflict(stillNeeded(deletion.name, deletion.dependants));
      }),
  });
}

export const assetsRouter = router({
  agent: assetRouter("agent"),
  dataset: assetRouter("dataset"),
  endpoint: assetRouter("endpoint"),
  model: assetRouter("model"),
  submission: assetRouter("submission"),
  suite: assetRouter("suite"),
});
