import type { Judge } from "@tandem/core/agents";
import { type Chat, ChatJudge } from "@tandem/core/llm";
import { getEndpoint, getEndpointVersion, hashJson, type Store } from "@tandem/db";
import { LRUCache } from "lru-cache";
import type { CurrentJob } from "../../runner/current-job.ts";
import { type Backend, chatRoles } from "../backend.ts";
import { ChatClient } from "./chat-client.ts";
import { type EndpointAccess, EndpointChat } from "./endpoint-chat.ts";
import { currentSpender, Meter } from "./meter.ts";
import { ReplyStore } from "./reply-store.ts";

/** A `ModelHost`, as far as endpoints need it. */
export interface EndpointHost {
  store: Store;
  /** By default, the store's blobs. */
  screenshots?: EndpointAccess["screenshots"];
  job?: Pick<CurrentJob, "stageKey" | "signal">;
}

/** A client remembers what its server refused. */
const clients = new LRUCache<string, ChatClient>({ max: 64, ttl: 600_000 });

/** Address, key and limits are read afresh, so that a resumed run sees them mended. */
export async function openEndpoint(
  { store, screenshots = store.blobs, job }: EndpointHost,
  modelId: string,
): Promise<EndpointAccess> {
  const version = await getEndpointVersion(store.db, modelId);
  const endpoint = await getEndpoint(store.db, version.endpoint);
  const { url, sealedKey, limits } = endpoint;
  const { api, model, extraBody } = version;
  const address = { api, url, model, extraBody, timeoutSeconds: limits.timeoutSeconds };
  const known = hashJson([endpoint.id, address, sealedKey]);
  const client =
    clients.get(known) ??
    new ChatClient({ ...address, key: sealedKey ? store.vault.open(sealedKey) : undefined });
  clients.set(known, client, { noUpdateTTL: true });
  const replyStore =
    job && (await ReplyStore.open(store.db, endpoint, { stageKey: job.stageKey, modelId }));
  const spender = replyStore?.spender ?? currentSpender();
  const meter = new Meter(store.db, client, { endpoint, version, spender });
  return { screenshots, endpoint, version, server: client, meter, replyStore, signal: job?.signal };
}

export const endpointBackend: Backend = {
  async load({ id }, host) {
    const access = await openEndpoint(host, id);
    return chatRoles(new EndpointChat(access), access.version.prompt);
  },
  device: async ({ name }) => `the endpoint ${name}`,
};

export async function endpointChat(host: EndpointHost, modelId: string): Promise<Chat> {
  return new EndpointChat(await openEndpoint(host, modelId));
}

export async function endpointJudge(host: EndpointHost, modelId: string): Promise<Judge> {
  const access = await openEndpoint(host, modelId);
  return new ChatJudge(new EndpointChat(access), access.version.prompt);
}
