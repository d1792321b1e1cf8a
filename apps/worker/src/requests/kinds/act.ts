import { InputError } from "@tandem/core/common";
import { type Action, actionKey, centre, elementOf, type Screen } from "@tandem/core/gui";
import { withStates } from "@tandem/core/heuristics";
import { choose } from "@tandem/core/serving";
import { traitsOf } from "@tandem/db";
import { spendAs } from "../../models/endpoint/meter.ts";
import type { Answerer, RequestContext } from "../context.ts";

async function withMarks(screen: Screen, { store, runner }: RequestContext): Promise<Screen> {
  if (screen.elements?.length || !screen.image) return screen;
  const marker = await runner.marker("image");
  const elements = await marker.find(await store.blobs.get(screen.image)).catch(() => {
    throw InputError.at("screen.image", "cannot be decoded.");
  });
  // The client would not know their ids.
  return { ...screen, elements: elements.map(({ id: _id, ...element }) => element) };
}

/** A client that drives a device needs a point, also from a model that names an element. */
function withPoint(action: Action, { elements = [] }: Screen): Action {
  if (!("element" in action) || action.point) return action;
  const box = elementOf(action, elements)?.box;
  return box ? { ...action, point: centre(box) } : action;
}

export const act: Answerer<"act"> = async (input, context) => {
  const { needs, live } = await traitsOf(context.store.db, input.agent);
  const agent = await spendAs({ source: "act" }, () => context.runner.agent(input.agent));
  const given = input.observation.screen;
  const marked = needs.elements ? await withMarks(given, context) : given;
  const screen = live ? { ...marked, elements: marked.elements?.map(withStates) } : marked;
  const avoid = new Set(input.avoid.map(actionKey));
  const situation = { observation: { ...input.observation, screen }, site: input.site, avoid };
  const { decision } = await choose(agent, situation, input.candidates);
  const { candidates, shown: _shown, ...chosen } = decision;
  const text = chosen.unparsable ?? "The agent found no action to take.";
  return {
    action: withPoint(chosen.action ?? { type: "finish", status: "impossible", text }, screen),
    candidates: (candidates ?? [chosen]).map((candidate) => ({
      ...candidate,
      action: candidate.action && withPoint(candidate.action, screen),
    })),
  };
};
