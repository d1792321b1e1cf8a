import type { Situation } from "@tandem/core/agents";
import { InputError, messageOf } from "@tandem/core/common";
import { webUrl } from "@tandem/core/environments";
import { actionKey } from "@tandem/core/gui";
import { requestKinds, type ServedDecision, servingTraitsSchema } from "@tandem/core/serving";
import { z } from "zod";
import type { Models } from "./models.ts";
import type { LabOptions } from "./types.ts";

const agentSchema = z.object({
  name: z.string(),
  version: z.int(),
  avoidRepeats: z.boolean(),
  guidance: z.object({}).nullable(),
  traits: servingTraitsSchema,
});
const errorSchema = z.object({ message: z.string() });

/** POSTs the body, or without one, GETs. */
type Ask = <Answer>(path: string, schema: z.ZodType<Answer>, body?: object) => Promise<Answer>;

function labAt({
  url = process.env.TANDEM_URL,
  token = process.env.TANDEM_TOKEN,
}: LabOptions): Ask {
  const origin = webUrl(url ?? "")?.origin;
  if (!origin)
    throw InputError.at(
      "url",
      "must be the lab's http or https address. Give it, or set TANDEM_URL.",
    );
  if (!token) throw InputError.at("token", "is missing. Give it, or set TANDEM_TOKEN.");
  return async (path, schema, body) => {
    const response = await fetch(`${origin}/api/v1${path}`, {
      method: body ? "POST" : "GET",
      headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
      body: body && JSON.stringify(body),
    }).catch((error: Error) => {
      throw new Error(`The lab at ${origin} did not answer: ${messageOf(error.cause ?? error)}`);
    });
    // A proxy in front of the lab answers with a page.
    const answer: unknown = await response.json().catch(() => undefined);
    const expected = schema.safeParse(answer);
    if (response.ok && expected.success) return expected.data;
    const cause =
      errorSchema.safeParse(answer).data?.message ?? "Is it a lab of this package's version?";
    throw new Error(`The lab at ${origin} answered ${response.status}. ${cause}`);
  };
}

function actRequest({ observation, site, avoid }: Situation): object {
  const { instruction, history, historyTargets, earlier, screen } = observation;
  return {
    ...{ instruction, history, historyTargets, screen, site },
    earlier: earlier?.map(({ screen: { image }, output }) => ({ image, output })),
    avoid: history.filter((action) => avoid?.has(actionKey(action))),
  };
}

export async function labModels(name: string, options: LabOptions): Promise<Models> {
  const ask = labAt(options);
  const agent = await ask(`/agents/${encodeURIComponent(name)}`, agentSchema);
  // A version that is trained meanwhile must not take over in the middle of a run.
  const path = `/agents/${encodeURIComponent(agent.name)}@${agent.version}/act`;
  async function choose(situation: Situation): Promise<ServedDecision> {
    const { action, candidates } = await ask(path, requestKinds.act.output, actRequest(situation));
    // Where the agent has no action, `act` gives up for it, which no candidate does.
    const chosen = candidates.find(
      (each) => each.action && actionKey(each.action) === actionKey(action),
    );
    return { decision: chosen ?? {}, shown: situation.observation.screen };
  }
  return { ...agent, hasCritic: agent.guidance !== null, choose };
}
