import { randomUUID } from "node:crypto";
import { createToken, users } from "@tandem/db";
import type { TestApi } from "./test-api.ts";

type Answer = Promise<ReturnType<typeof JSON.parse>>;

/** Sends a request, and gives the answer's body with its status as `http`. */
export type Client = (method: string, path: string, body?: object) => Answer;

/** A member, with a client for each label of a token. */
export async function addClients(
  api: TestApi,
  name: string,
  labels: readonly string[],
): Promise<Client[]> {
  const { db } = api.store;
  const id = randomUUID();
  await db.insert(users).values({ id, name, email: `${id}@example.com`, role: "member" });
  return Promise.all(
    labels.map(async (label): Promise<Client> => {
      const { secret } = await createToken(db, { name: label, userId: id });
      const headers = { authorization: `Bearer ${secret}` };
      return async (method, path, body) => {
        const response = await api.send(path, { method, headers, body: JSON.stringify(body) });
        return { ...(await response.json()), http: response.status };
      };
    }),
  );
}
