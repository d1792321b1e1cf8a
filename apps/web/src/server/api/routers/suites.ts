import { InputError } from "@tandem/core/common";
import {
  builtInSuites,
  liveProtocolNames,
  type OwnSuite,
  ownSuiteSchema,
  parseSuite,
  requireReachable,
  type Suite,
  suiteFindingSchema,
  workerKindOf,
} from "@tandem/core/environments";
import { operations } from "@tandem/core/experiments";
import {
  type ArchiveFilter,
  addSuite,
  type Database,
  findSite,
  findSuiteVersion,
  isArchived,
  listJobOutputs,
  listOwnSuites,
  listStagesOfOperation,
  listVersions,
  listWorkerSuites,
  pageOf,
  readCurrentName,
  resolveSuite,
  type SuiteVersion,
  setSuiteCheck,
  submitSystemRun,
  suiteOf,
  takenNotice,
  withVersions,
} from "@tandem/db";
import { z } from "zod";
import { systemRecipeSchema, viewSystemRun } from "../../runs/experiment-view.ts";
import { existing, notFound } from "../errors.ts";
import {
  archived,
  assetsRequest,
  byId,
  lookupText,
  moment,
  notice,
  pageSchema,
  versions,
  withArchiveFilter,
} from "../schemas.ts";
import { route, router } from "../trpc.ts";

const summarySchema = z.object({
  name: z.string(),
  hash: z
    .string()
    .optional()
    .describe("Names this version of an own suite or a worker's, wherever its name can."),
  site: z.object({ name: z.string(), disposable: z.boolean() }).optional(),
  tasks: z.array(z.string()).readonly().describe("The ids of its tasks."),
  leftOut: z
    .array(z.object({ task: z.string(), reason: z.string() }))
    .optional()
    .describe("Tasks that cannot be scored fairly, and so are not among `tasks`."),
  protocol: z.enum(liveProtocolNames),
  maxSteps: z.int(),
  versions,
  addedBy: z.string().optional().describe("Of an own suite."),
  problem: z.string().optional().describe("Why it cannot run now, such as a deleted site."),
});

const checkSchema = systemRecipeSchema.extend({
  findings: z
    .array(suiteFindingSchema)
    .describe("Those of the tasks that have been checked so far."),
  verdict: z
    .enum(["passed", "failed"])
    .nullable()
    .describe("`failed` if any finding is. Null unless every task has been checked."),
});

const ownSchema = summarySchema.extend({
  hash: z.string(),
  archived,
  definition: ownSuiteSchema.describe(
    "After a rename it keeps its first name, as its tasks' ids do.",
  ),
  check: checkSchema.nullable().describe("The latest check of this version."),
  addedBy: z.string(),
  createdAt: moment,
});

const byName = z.strictObject({ name: lookupText.describe("An own suite's name or hash.") });

async function viewCheck(db: Database, id: string): Promise<z.infer<typeof checkSchema>> {
  const run = await viewSystemRun(db, "check-suite", id);
  const [stage] = await listStagesOfOperation(db, id, "checkSuite");
  const outputs = stage?.output ? [stage.output] : stage ? await listJobOutputs(db, stage.key) : [];
  const findings = outputs.flatMap((output) => operations.checkSuite.output.parse(output).findings);
  const verdict = findings.some((finding) => finding.verdict === "failed") ? "failed" : "passed";
  return { ...run, findings, verdict: run.status === "succeeded" ? verdict : null };
}

async function problemOf(db: Database, definition: OwnSuite): Promise<string | undefined> {
  const site = await findSite(db, definition.site);
  if (!site && workerKindOf(definition.site)) return undefined;
  if (!site) {
    return `Its site "${definition.site}" has been deleted. Add a site of that name, or give the suite another.`;
  }
  try {
    requireReachable(definition, site.origins);
    return undefined;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return `Its site "${site.name}" has changed. ${error.message}`;
  }
}

async function summaryOf(
  db: Database,
  version: SuiteVersion,
): Promise<Suite & { addedBy: string; problem?: string }> {
  const { name, definition, addedBy } = version;
  return {
    ...(await suiteOf(db, version)),
    name,
    addedBy,
    problem: await problemOf(db, definition),
  };
}

async function view(db: Database, version: SuiteVersion): Promise<z.infer<typeof ownSchema>> {
  const check = version.checkId === null ? null : await viewCheck(db, version.checkId);
  const all = await listVersions(db, "suite", { names: [version.name] });
  return {
    ...version,
    ...(await summaryOf(db, version)),
    archived: await isArchived(db, "suite", version.name),
    hash: version.id,
    check,
    versions: all,
  };
}

async function versionOf(db: Database, name: string): Promise<SuiteVersion> {
  return existing(await findSuiteVersion(db, name), `own suite ${name}`);
}

async function listSuites(db: Database, filter: ArchiveFilter): Promise<Suite[]> {
  const own = await Promise.all(
    (await listOwnSuites(db, filter)).map((version) => summaryOf(db, version)),
  );
  return filter.archived ? own : [...own, ...builtInSuites(), ...(await listWorkerSuites(db))];
}

export const suitesRouter = router({
  list: route(
    "read",
    "GET",
    "/suites",
    "List the lab's own suites, then the built-in ones and the workers'",
  )
    .input(assetsRequest)
    .output(pageSchema(summarySchema))
    .query(async ({ ctx: { db }, input }) =>
      pageOf(
        await withVersions(db, "suite", await listSuites(db, withArchiveFilter(input))),
        input,
      ),
    ),

  // The body is a person's file, so it is taken whole and read with that leniency.
  add: route("add suites", "POST", "/suites", "Add a suite, or a new version of one")
    .input(z.looseObject({}))
    .output(ownSchema.extend({ notice }))
    .mutation(async ({ ctx: { db, caller }, input }) => {
      const definition = parseSuite(input);
      const name = await readCurrentName(db, "suite", definition.name);
      const [before] = await listVersions(db, "suite", { names: [name] });
      const added = await addSuite(db, definition, caller.name);
      const taken = before && before.id !== added.id ? takenNotice("suite", before) : null;
      return { ...(await view(db, added)), notice: taken };
    }),

  get: route("read", "GET", "/suites/{name}", "Get an own suite, with its latest check")
    .input(byName)
    .output(ownSchema)
    .query(async ({ ctx: { db }, input }) => view(db, await versionOf(db, input.name))),

  check: route(
    "run experiments",
    "POST",
    "/suites/{name}/check",
    "Check a suite's tasks, and audit their checkers",
  )
    .input(
      z.strictObject({
        name: lookupText.describe("Any suite's name, or its hash."),
        tasks: z.array(lookupText).min(1).optional().describe("Only these of its tasks."),
      }),
    )
    .output(checkSchema)
    .mutation(async ({ ctx: { store, db, caller }, input }) => {
      const { tasks } = input;
      const {
        name,
        hash: suite = name,
        site,
      } = await resolveSuite(db, input.name).catch((error: unknown) => {
        throw error instanceof InputError ? notFound(`suite ${input.name}`) : error;
      });
      const systemRecipe = {
        name,
        systemRecipe: "check-suite",
        settings: { suite, tasks },
      } as const;
      const { id } = await submitSystemRun(store, systemRecipe, caller);
      if (site && !tasks) await setSuiteCheck(db, suite, id);
      return viewCheck(db, id);
    }),

  getCheck: route("read", "GET", "/suite-checks/{id}", "Get a suite's check, with its findings")
    .input(byId)
    .output(checkSchema)
    .query(({ ctx, input }) => viewCheck(ctx.db, input.id)),
});
