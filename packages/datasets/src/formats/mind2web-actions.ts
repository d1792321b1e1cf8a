import { z } from "zod";
import { parseFields } from "../files/parse-fields.ts";
import { type Format, hasFields } from "../format.ts";
import { compact, tagsOf } from "./fields.ts";
import { operationNames, toAction } from "./mind2web-step.ts";

const taskSchema = z.object({
  annotation_id: z.string(),
  task: z.string(),
  website: z.string().optional(),
  /** As in `["TYPE: Boston", "[searchbox]", "Find a location"]`. */
  actions: z.array(z.tuple([z.string(), z.string(), z.string()])),
});

/** Mind2Web's tasks as lists of operations, without their pages. */
export const mind2webActions: Format = {
  defaultProtocol: "mind2web",
  recognises: (fields) => hasFields(fields, "annotation_id", "task", "actions"),

  open:
    ({ warn }) =>
    async ({ fields, place }) => {
      const { annotation_id, task, website, actions } = parseFields(taskSchema, fields, place);
      return actions.map(([operation, role, label], index) => {
        warn("Steps without a page, on which only the operation can be scored", place);
        const [name, ...value] = operation.split(":");
        const known = parseFields(operationNames, name, `${place}, action ${index}`);
        const step = {
          episode: annotation_id,
          index,
          instruction: task,
          stepInstruction: `${role} ${label} -> ${operation}`,
          ...compact({ tags: tagsOf({ website }) }),
          action: toAction(known, value.join(":").trim()),
        };
        return { step };
      });
    },
};
