import { type Fields, InputError, isFields } from "@tandem/core/common";
import { type Box, type Step, screenSchema, stepSchema, targetSchema } from "@tandem/core/gui";
import { parseFields } from "../files/parse-fields.ts";
import { type Format, hasFields } from "../format.ts";

const DATA_URL = /^data:[^,]{0,100};base64,/;

const knownFields = {
  step: Object.keys(stepSchema.shape),
  screen: Object.keys(screenSchema.shape),
  target: Object.keys(targetSchema.shape),
};

export const tandem: Format = {
  defaultProtocol: "tandem",
  recognises: (fields) => hasFields(fields, "episode", "instruction"),

  open:
    ({ screenshots, warn }) =>
    async ({ fields, place }) => {
      const step = parseFields(stepSchema, fields, place);
      refuseInvertedBoxes(step, place);
      for (const field of unknownFields(fields, step)) {
        warn(`Steps with the ignored field ${JSON.stringify(field)}`, place);
      }

      const image = step.screen?.image;
      if (image !== undefined) delete step.screen?.image;
      if (!image) return [{ step }];
      const screenshot = DATA_URL.test(image)
        ? await screenshots.from(Buffer.from(image.replace(DATA_URL, ""), "base64"), place)
        : await screenshots.at(image, place);
      return [{ step, screenshot }];
    },
};

function refuseInvertedBoxes({ target }: Step, place: string): void {
  const inverted = target?.boxes?.find(([x1, y1, x2, y2]: Box) => x2 < x1 || y2 < y1);
  if (!inverted) return;
  throw InputError.at(
    place,
    `target.boxes: [${inverted.join(", ")}] ends before it starts. A box is [x1, y1, x2, y2].`,
  );
}

/** Most fields are optional, so a misspelt one would otherwise vanish unseen. */
function unknownFields(fields: Fields, step: Step): string[] {
  return unknownIn(fields, knownFields.step, "").concat(
    unknownIn(fields.screen, knownFields.screen, "screen."),
    unknownIn(fields.target, knownFields.target, "target."),
    unknownIn(fields.action, Object.keys(step.action), "action."),
  );
}

function unknownIn(value: unknown, known: readonly string[], prefix: string): string[] {
  const unknown: string[] = [];
  if (!isFields(value)) return unknown;
  for (const key in value) {
    if (!known.includes(key) && value[key] !== null) unknown.push(prefix + key.slice(0, 50));
  }
  return unknown;
}
