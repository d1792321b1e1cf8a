import { type EarlierStep, MOST_EARLIER_STEPS } from "@tandem/core/agents";
import { InputError } from "@tandem/core/common";
import { actionSchema, type Screen, screenSchema } from "@tandem/core/gui";
import { instructionSchema, requestKinds } from "@tandem/core/serving";
import { type Store, type Traits, traitsOf } from "@tandem/db";
import { z } from "zod";
import { askWorker } from "../ask-worker.ts";
import { readDataUrl } from "../images.ts";
import { lookupText } from "../schemas.ts";
import { route, router } from "../trpc.ts";
import { agentReference, requireAgent } from "./agents.ts";

const MOST_BODY_BYTES = 16 * 2 ** 20;
const MOST_ELEMENTS = 20_000;
const MOST_PIXELS_A_SIDE = 100_000;

const side = z.number().positive().max(MOST_PIXELS_A_SIDE).optional();
const imageUrl = z.string().describe("A PNG, JPEG or WebP image, as a data URL.");

const requestSchema = z.strictObject({
  name: agentReference,
  instruction: instructionSchema,
  history: z.array(actionSchema).max(1_000).default([]).describe("The actions taken so far."),
  historyTargets: z
    .array(z.string().max(1_000).nullable())
    .max(1_000)
    .optional()
    .describe("What each of those was aimed at, in words."),
  earlier: z
    .array(z.object({ image: imageUrl.optional(), output: z.string().optional() }))
    .max(MOST_EARLIER_STEPS)
    .optional()
    .describe("The last steps' screenshots and the planner's `output` there, oldest first."),
  avoid: z
    .array(actionSchema)
    .max(1_000)
    .default([])
    .describe("Passed over, unless there is no other."),
  screen: z.object({
    url: screenSchema.shape.url,
    title: screenSchema.shape.title,
    width: side,
    height: side,
    image: imageUrl.optional(),
    elements: screenSchema.shape.elements.unwrap().max(MOST_ELEMENTS).optional(),
  }),
  candidates: z.int().min(1).max(20).default(1).describe("An agent with a critic has its own."),
  site: lookupText.optional().describe("Picks the operating rules that a critic applies."),
});

/** The image is stored only if a model will read it, or its elements must be found in it. */
async function admit({ blobs }: Store, given: Screen, { needs, looks }: Traits): Promise<Screen> {
  const { image, ...screen } = given;
  if (image === undefined) {
    if (needs.image)
      throw InputError.at("screen.image", "is missing, and this agent reads pixels.");
    if (!screen.elements) throw InputError.at("screen", "needs `elements` or an `image`.");
    return screen;
  }
  const { bytes, size } = readDataUrl(image, "screen.image");
  const isRead = looks || !screen.elements?.length;
  return { ...size, ...screen, image: isRead ? await blobs.put(bytes) : undefined };
}

async function admitEarlier(
  { blobs }: Store,
  { image, output }: { image?: string; output?: string },
  index: number,
): Promise<EarlierStep> {
  if (image === undefined) return { screen: {}, output };
  const { bytes, size } = readDataUrl(image, `earlier[${index}].image`);
  return { screen: { ...size, image: await blobs.put(bytes) }, output };
}

export const actRouter = router({
  next: route("use agents", "POST", "/agents/{name}/act", "Get an agent's next action on a screen")
    .meta({ mostBodyBytes: MOST_BODY_BYTES })
    .input(requestSchema)
    .output(requestKinds.act.output)
    .mutation(async ({ ctx: { store, db }, input }) => {
      const { instruction, history, historyTargets, avoid, candidates, site } = input;
      if (historyTargets && historyTargets.length !== history.length)
        throw InputError.at("historyTargets", "must have one item for each of `history`.");
      const agent = (await requireAgent(db, input.name)).spec;
      const traits = await traitsOf(db, agent);
      const screen = await admit(store, input.screen, traits);
      const given = traits.looks ? input.earlier : undefined;
      const earlier =
        given && (await Promise.all(given.map((step, index) => admitEarlier(store, step, index))));
      const observation = { instruction, history, historyTargets, earlier, screen };
      return askWorker(store, "act", { agent, observation, candidates, site, avoid });
    }),
});
