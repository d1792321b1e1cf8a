import type { Critic, Grounder, Judge, Planner } from "@tandem/core/agents";
import {
  type Chat,
  ChatCritic,
  ChatGrounder,
  ChatJudge,
  ChatPlanner,
  type Prompt,
} from "@tandem/core/llm";
import { getEndpoint, getEndpointVersion, hashJson, type Model, type Store } from "@tandem/db";
import { LRUCache } from "lru-cache";
import type { CurrentJob } from "../../runner/current-job.ts";
import type { ModelBackend } from "../backend.ts";
import { ChatClient } from "./chat-client.ts";
import { type EndpointAccess, EndpointChat } from "./endpoint-chat.ts";
import { currentSpender, Meter } from "./meter.ts";
import { ReplyStore } from "./reply-store.ts";

/** A workbench, as far as endpoints need it. */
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

export class EndpointBackend implements ModelBackend {
  constructor(private readonly host: EndpointHost) {}

  async planner({ id }: Model): Promise<Planner> {
    return new ChatPlanner(...(await this.open(id)));
  }

  async grounder({ id }: Model): Promise<Grounder> {
    return new ChatGrounder(...(await this.open(id)));
  }

  async critic({ id }: Model): Promise<Critic> {
    return new ChatCritic(...(await this.open(id)));
  }

  async judge(id: string): Promise<Judge> {
    return new ChatJudge(...(await this.open(id)));
  }

  async device({ name }: Model): Promise<string> {
    return `the endpoint ${name}`;
  }

  private async open(id: string): Promise<[Chat, Prompt]> {
    const line = await openEndpoint(this.host, id);
    return [new EndpointChat(line), line.version.prompt];
  }
}
