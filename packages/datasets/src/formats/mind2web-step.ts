import { type Action, area, centre, type Point, type Step } from "@tandem/core/gui";
import { z } from "zod";
import type { FileContext } from "../format.ts";
import { compact, tagsOf } from "./fields.ts";
import { candidateSchema, pageElements } from "./mind2web-elements.ts";

export const taskSchema = z.object({
  annotation_id: z.string(),
  confirmed_task: z.string(),
  website: z.string().optional(),
  domain: z.string().optional(),
  subdomain: z.string().optional(),
  action_reprs: z.array(z.string()).optional(),
});

export const operationNames = z.enum(["CLICK", "TYPE", "SELECT", "HOVER", "ENTER"]);

export const recordedStepSchema = z.object({
  cleaned_html: z.string().optional(),
  operation: z.object({ op: operationNames, value: z.string().optional() }),
  pos_candidates: z.array(candidateSchema),
  neg_candidates: z.array(candidateSchema),
});

/** Mind2Web scores HOVER and ENTER as clicks. */
export function toAction(
  operation: z.infer<typeof operationNames>,
  text: string,
  aim: { element?: string; point?: Point } = {},
): Action {
  if (operation === "TYPE") return { type: "type", text, ...aim };
  return operation === "SELECT" ? { type: "select", text, ...aim } : { type: "click", ...aim };
}

export async function toStep(
  task: z.infer<typeof taskSchema>,
  {
    cleaned_html = "",
    operation,
    pos_candidates,
    neg_candidates,
  }: z.infer<typeof recordedStepSchema>,
  index: number,
  place: string,
  warn: FileContext["warn"],
): Promise<Step> {
  const elements = await pageElements([...pos_candidates, ...neg_candidates], cleaned_html, place);
  const positiveIds = new Set(pos_candidates.map((candidate) => candidate.backend_node_id));
  const positives = elements.filter(({ id = "" }) => positiveIds.has(id));
  if (positives.length === 0) warn("Steps without a positive element", place);

  const visible = positives.find(({ box }) => box && area(box) > 0);
  const aim = compact({
    element: (visible ?? positives[0])?.id,
    point: visible?.box && centre(visible.box),
  });
  const { website, domain, subdomain } = task;
  return {
    episode: task.annotation_id,
    index,
    instruction: task.confirmed_task,
    ...compact({
      stepInstruction: task.action_reprs?.[index],
      tags: tagsOf({ website, domain, subdomain }),
    }),
    screen: { elements },
    action: toAction(operation.op, operation.value ?? "", aim),
    target: {
      boxes: positives.flatMap(({ box }) => (box ? [box] : [])),
      elements: [...positiveIds],
    },
  };
}
