import { setTimeout as sleep } from "node:timers/promises";
import { isFinished } from "@tandem/core/experiments";
import { taskStatuses } from "@tandem/core/serving";
import { z } from "zod";

const POLL_MS = 100;

export const workSchema = z.object({
  id: z.string(),
  status: z.enum(taskStatuses),
  error: z.string().nullable(),
});

/** A lab's REST API, with no retries, which would hide a slow or failed answer. */
export class Client {
  constructor(private readonly lab: { url: string; token: string }) {}

  async send<T>(method: string, path: string, schema: z.ZodType<T>, body?: unknown): Promise<T> {
    const response = await fetch(`${this.lab.url}/api/v1${path}`, {
      method,
      headers: { authorization: `Bearer ${this.lab.token}` },
      body: JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
    return schema.parse(await response.json());
  }

  /** Posts an experiment or a task, and waits until it has succeeded. Returns its own path. */
  async complete(path: "/experiments" | "/tasks", body: object): Promise<string> {
    let work = await this.send("POST", path, workSchema, body);
    while (!isFinished(work.status)) {
      await sleep(POLL_MS);
      work = await this.send("GET", `${path}/${work.id}`, workSchema);
    }
    if (work.status !== "succeeded")
      throw new Error(`${path}/${work.id} ${work.status}: ${work.error}`);
    return `${path}/${work.id}`;
  }
}
