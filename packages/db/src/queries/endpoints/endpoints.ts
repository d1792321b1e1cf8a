import { randomUUID } from "node:crypto";
import type { ModelRole } from "@tandem/core/agents";
import { InputError } from "@tandem/core/common";
import {
  type EndpointSource,
  endpointSourceSchema,
  type Limits,
  type Prices,
  promptedTraits,
} from "@tandem/core/llm";
import { and, desc, eq, or, sql } from "drizzle-orm";
import { canonicalJson } from "../../hash.ts";
import { endpoints } from "../../schema/endpoints.ts";
import { models } from "../../schema/models.ts";
import type { Database, Store } from "../../store.ts";
import { findModel, getModel, saveModel } from "../agents/models.ts";
import { lockNames } from "../names/free-name.ts";
import { type ArchiveFilter, claimName, currentName, isListed } from "../names/name-states.ts";
import { onlyRow } from "../only-row.ts";

export type Endpoint = typeof endpoints.$inferSelect;

export interface EndpointVersion extends EndpointSource {
  /** The id of its model. */
  id: string;
  role: ModelRole;
  createdAt: Date;
}

export interface EndpointSettings extends Omit<EndpointSource, "endpoint" | "version"> {
  url: string;
  /** Null for none. Left out of a change, it stays. */
  key?: string | null;
  limits: Limits;
  prices: Prices | null;
  /** Null for none. Left out, it is the default, or in a change it stays. */
  dailyCap?: number | null;
}

function saveVersion(
  db: Database,
  name: string,
  role: ModelRole,
  source: EndpointSource,
): Promise<string> {
  const exposure = { tasks: [], splits: [] };
  return saveModel(db, {
    name,
    role,
    backend: "endpoint",
    ...promptedTraits(source.prompt, "none"),
    source,
    exposure,
  });
}

export function addEndpoint(
  { db, vault }: Store,
  name: string,
  role: ModelRole,
  { url, key, limits, prices, dailyCap, ...asked }: EndpointSettings,
): Promise<Endpoint> {
  return db.transaction(async (transaction) => {
    await lockNames(transaction, `model ${name}`);
    if ((await findModel(transaction, name))?.name === name) {
      throw InputError.at(
        "name",
        `a model is already named "${name}". Change that one, or choose another name.`,
      );
    }
    await claimName(transaction, "model", name);
    const id = randomUUID();
    const modelId = await saveVersion(transaction, name, role, {
      ...asked,
      endpoint: id,
      version: 1,
    });
    const sealedKey = key ? vault.seal(key) : null;
    const row = { id, name, url, sealedKey, limits, prices, dailyCap, modelId };
    return onlyRow(await transaction.insert(endpoints).values(row).returning(), "new endpoint");
  });
}

/** A change to what the model is asked makes its next version. `change` gets what is stored now. */
export function changeEndpoint(
  { db, vault }: Store,
  id: string,
  change: (endpoint: Endpoint, newest: EndpointVersion) => EndpointSettings,
): Promise<Endpoint> {
  return db.transaction(async (transaction) => {
    const isThis = eq(endpoints.id, id);
    const old = onlyRow(
      await transaction.select().from(endpoints).where(isThis).for("no key update"),
      `endpoint ${id}`,
    );
    const newest = await getEndpointVersion(transaction, old.modelId);
    const { url, key, limits, prices, dailyCap, ...asked } = change(old, newest);
    const { api, model, maxTokens, prompt, extraBody, role, version } = newest;
    const modelId =
      canonicalJson(asked) === canonicalJson({ api, model, maxTokens, prompt, extraBody })
        ? old.modelId
        : await saveVersion(transaction, old.name, role, {
            ...asked,
            endpoint: id,
            version: version + 1,
          });
    const sealedKey = key ? vault.seal(key) : key;
    const testId =
      modelId === old.modelId && url === old.url && key === undefined ? old.testId : null;
    const rows = await transaction
      .update(endpoints)
      .set({ url, sealedKey, limits, prices, dailyCap, modelId, testId })
      .where(isThis)
      .returning();
    return onlyRow(rows, `endpoint ${id}`);
  });
}

export async function noteEndpointTest(db: Database, id: string, testId: string): Promise<void> {
  await db.update(endpoints).set({ testId }).where(eq(endpoints.id, id));
}

export async function getEndpoint(db: Database, id: string): Promise<Endpoint> {
  return onlyRow(await db.select().from(endpoints).where(eq(endpoints.id, id)), `endpoint ${id}`);
}

/** By its id, or else by its name. */
export async function findEndpoint(db: Database, reference: string): Promise<Endpoint | undefined> {
  const isId = eq(sql`${endpoints.id}::text`, reference);
  const [endpoint] = await db
    .select()
    .from(endpoints)
    .where(or(isId, eq(endpoints.name, currentName("model", reference))))
    .orderBy(desc(isId));
  return endpoint;
}

export function listEndpoints(db: Database, filter: ArchiveFilter = {}): Promise<Endpoint[]> {
  return db
    .select()
    .from(endpoints)
    .where(isListed("model", endpoints.name, filter))
    .orderBy(endpoints.name);
}

function toVersion({ id, role, createdAt, source }: typeof models.$inferSelect): EndpointVersion {
  return { id, role, createdAt, ...endpointSourceSchema.parse(source) };
}

export async function getEndpointVersion(db: Database, modelId: string): Promise<EndpointVersion> {
  return toVersion(await getModel(db, modelId));
}

/** Newest first. */
export async function listEndpointVersions(
  db: Database,
  { name }: Endpoint,
): Promise<EndpointVersion[]> {
  const rows = await db
    .select()
    .from(models)
    .where(and(eq(models.backend, "endpoint"), eq(models.name, name)))
    .orderBy(desc(models.createdAt));
  return rows.map(toVersion);
}
