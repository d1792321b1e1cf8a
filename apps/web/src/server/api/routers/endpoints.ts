import {
  addEndpoint,
  CALLS_KEPT,
  changeEndpoint,
  listCalls,
  listEndpoints,
  listEndpointVersions,
  noteEndpointTest,
  pageOf,
  submitSystemRun,
} from "@tandem/db";
import { z } from "zod";
import {
  changedSettings,
  changeSchema,
  registeredSettings,
  registrationSchema,
} from "../../endpoints/endpoint-request.ts";
import {
  callSchema,
  endpointUsageSchema,
  viewEndpointUsage,
} from "../../endpoints/endpoint-usage.ts";
import {
  endpointSchema,
  requireEndpoint,
  testSchema,
  versionSchema,
  viewEndpoint,
  viewTest,
} from "../../endpoints/endpoint-view.ts";
import { assetsRequest, lookupText, pageSchema, paging, withArchiveFilter } from "../schemas.ts";
import { route, router } from "../trpc.ts";

const byName = z.strictObject({ id: lookupText.describe("Its id or its name.") });

export const endpointsRouter = router({
  list: route("read", "GET", "/endpoints", "List the endpoints")
    .input(assetsRequest)
    .output(pageSchema(endpointSchema))
    .query(async ({ ctx: { store }, input }) => {
      const page = pageOf(await listEndpoints(store.db, withArchiveFilter(input)), input);
      return {
        ...page,
        items: await Promise.all(page.items.map((one) => viewEndpoint(store.db, one))),
      };
    }),

  get: route("read", "GET", "/endpoints/{id}", "Get an endpoint, with its newest connection test")
    .input(byName)
    .output(endpointSchema)
    .query(async ({ ctx: { store }, input }) =>
      viewEndpoint(store.db, await requireEndpoint(store.db, input.id)),
    ),

  versions: route(
    "read",
    "GET",
    "/endpoints/{id}/versions",
    "List an endpoint's versions, newest first",
  )
    .input(byName.extend(paging))
    .output(pageSchema(versionSchema))
    .query(async ({ ctx: { store }, input }) =>
      pageOf(
        await listEndpointVersions(store.db, await requireEndpoint(store.db, input.id)),
        input,
      ),
    ),

  usage: route(
    "read",
    "GET",
    "/endpoints/{id}/usage",
    "Get what an endpoint has spent, by day and source, and its daily cap",
  )
    .input(byName.extend({ days: z.coerce.number<number>().int().min(1).max(3660).default(30) }))
    .output(endpointUsageSchema)
    .query(async ({ ctx: { store }, input }) =>
      viewEndpointUsage(store.db, await requireEndpoint(store.db, input.id), input.days),
    ),

  calls: route(
    "read",
    "GET",
    "/endpoints/{id}/calls",
    `List an endpoint's last ${CALLS_KEPT} calls, newest first`,
  )
    .input(byName.extend({ outcome: z.enum(["failed"]).optional(), ...paging }))
    .output(pageSchema(callSchema))
    .query(async ({ ctx: { db }, input }) =>
      listCalls(db, (await requireEndpoint(db, input.id)).id, input),
    ),

  register: route(
    "manage endpoints",
    "POST",
    "/endpoints",
    "Register a server's or a provider's model",
  )
    .input(registrationSchema)
    .output(endpointSchema)
    .mutation(async ({ ctx: { store }, input }) =>
      viewEndpoint(
        store.db,
        await addEndpoint(store, input.name, input.role, registeredSettings(input)),
      ),
    ),

  change: route(
    "manage endpoints",
    "PATCH",
    "/endpoints/{id}",
    "Change an endpoint; another prompt or model is a new version",
  )
    .input(byName.extend(changeSchema.shape))
    .output(endpointSchema)
    .mutation(async ({ ctx: { store }, input }) => {
      const { id } = await requireEndpoint(store.db, input.id);
      const changed = await changeEndpoint(store, id, (old, newest) =>
        changedSettings(input, old, newest),
      );
      return viewEndpoint(store.db, changed);
    }),

  test: route(
    "manage endpoints",
    "POST",
    "/endpoints/{id}/test",
    "Test the connection, and calibrate its coordinates",
  )
    .input(byName)
    .output(testSchema)
    .mutation(async ({ ctx: { store, caller }, input }) => {
      const { id, name, modelId } = await requireEndpoint(store.db, input.id);
      const run = await submitSystemRun(
        store,
        { name, systemRecipe: "test-endpoint", settings: { model: modelId } },
        caller,
      );
      await noteEndpointTest(store.db, id, run.id);
      return viewTest(store.db, run.id);
    }),
});
