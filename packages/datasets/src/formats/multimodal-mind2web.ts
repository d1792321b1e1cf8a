import { parseFields } from "../files/parse-fields.ts";
import { type Format, hasFields } from "../format.ts";
import { imageColumnSchema, indexSchema } from "./fields.ts";
import { recordedStepSchema, taskSchema, toStep } from "./mind2web-step.ts";

const rowSchema = taskSchema.extend({
  ...recordedStepSchema.shape,
  target_action_index: indexSchema,
  screenshot: imageColumnSchema.optional(),
});

export const multimodalMind2web: Format = {
  defaultProtocol: "mind2web",
  recognises: (fields) => hasFields(fields, "confirmed_task", "target_action_index"),
  unusedFields: ["raw_html"],

  open:
    ({ screenshots, warn }) =>
    async ({ fields, place }) => {
      const row = parseFields(rowSchema, fields, place);
      const step = await toStep(row, row, row.target_action_index, place, warn);
      const screenshot = await screenshots.from(
        row.screenshot?.bytes ?? row.screenshot?.path,
        place,
      );
      return [{ step, screenshot }];
    },
};
