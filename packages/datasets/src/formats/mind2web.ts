import { z } from "zod";
import { parseFields } from "../files/parse-fields.ts";
import { type Format, hasFields, type RawStep } from "../format.ts";
import { recordedStepSchema, taskSchema, toStep } from "./mind2web-step.ts";

const recordSchema = taskSchema.extend({ actions: z.array(z.unknown()) });

export const mind2web: Format = {
  defaultProtocol: "mind2web",
  recognises: (fields) => hasFields(fields, "confirmed_task", "actions"),

  open:
    ({ warn }) =>
    async ({ fields, place }) => {
      const task = parseFields(recordSchema, fields, place);
      const drafts: RawStep[] = [];
      for (const [index, action] of task.actions.entries()) {
        const stepPlace = `${place}, action ${index}`;
        const recorded = parseFields(recordedStepSchema, action, stepPlace);
        drafts.push({ step: await toStep(task, recorded, index, stepPlace, warn) });
      }
      return drafts;
    },
};
