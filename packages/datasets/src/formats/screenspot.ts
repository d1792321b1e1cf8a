import { InputError } from "@tandem/core/common";
import { type Box, boxSchema, centre, type Size } from "@tandem/core/gui";
import { z } from "zod";
import { parseFields } from "../files/parse-fields.ts";
import { FingerprintSet } from "../fingerprint-set.ts";
import { type Convert, type FileContext, type Format, hasFields } from "../format.ts";
import type { Screenshot, Screenshots } from "../screenshots.ts";
import { compact, imageColumnSchema, pixelsSchema, tagsOf } from "./fields.ts";
import {
  type BoxConvention,
  type BoxOrder,
  BoxSurvey,
  isInverted,
  toCorners,
} from "./screenspot-boxes.ts";

const text = z.string().optional();

const rowSchema = z.object({
  instruction: z.string(),
  bbox: boxSchema,
  id: text,
  img_filename: text,
  file_name: text,
  image: z.union([z.string(), imageColumnSchema]).optional(),
  img_size: z.tuple([pixelsSchema, pixelsSchema]).optional(),
  ui_type: text,
  data_type: text,
  data_source: text,
  group: text,
  platform: text,
  application: text,
});
type Row = z.infer<typeof rowSchema>;

/** Without an order, each file's own boxes decide it. */
export function screenSpot(order?: BoxOrder): Format {
  return {
    defaultProtocol: "screenspot",
    recognises: (fields) => hasFields(fields, "instruction", "bbox"),
    open: async (context) => converter(await survey(context, order), context),
  };
}

async function survey(context: FileContext, order: BoxOrder | undefined): Promise<BoxConvention> {
  const boxes = new BoxSurvey();
  const screenshots = context.screenshots.withoutWarnings();
  for await (const batch of await context.records()) {
    for (const { fields, place } of batch) {
      const row = parseFields(rowSchema, fields, place);
      boxes.add(row.bbox, statedSize(row) ?? (await screenshotOf(row, place, screenshots)));
    }
  }
  return boxes.decide(order, context.name);
}

function converter(convention: BoxConvention, { screenshots, warn }: FileContext): Convert {
  const names = new FingerprintSet();
  const repeats = new Map<string, number>();

  /** Made from the row rather than its position, so that the order of rows does not matter. */
  const episodeOf = (row: Row, place: string): string => {
    const name = `${imageName(row) ?? ""}#${row.instruction}`;
    if (names.add(name)) return name;
    warn(
      "Rows that repeat an image and an instruction, and so are numbered in the file's order",
      place,
    );
    const number = (repeats.get(name) ?? 1) + 1;
    repeats.set(name, number);
    return `${name}#${number}`;
  };

  return async ({ fields, place }) => {
    const row = parseFields(rowSchema, fields, place);
    const screenshot = await screenshotOf(row, place, screenshots);
    const screen = statedSize(row);
    const box = toPixels(row.bbox, convention, screen ?? screenshot, place);
    const { ui_type, data_type, data_source, group, platform, application } = row;
    const tags = tagsOf({
      uiType: ui_type ?? data_type,
      source: data_source,
      group,
      platform,
      application,
    });
    const step = {
      episode: row.id || episodeOf(row, place),
      index: 0,
      instruction: row.instruction,
      ...compact({ tags, screen }),
      action: { type: "click", point: centre(box) } as const,
      target: { boxes: [box] },
    };
    return [{ step, screenshot }];
  };
}

function toPixels(
  given: Box,
  { order, fractions }: BoxConvention,
  size: Size | undefined,
  place: string,
): Box {
  const box = toCorners(given, order);
  if (isInverted(box)) {
    throw InputError.at(
      place,
      `bbox: read as ${order}, [${given.join(", ")}] ends before it starts.`,
    );
  }
  if (!fractions) return box;
  if (!size)
    throw InputError.at(
      place,
      "bbox: is in fractions of the screen, so it needs img_size or the image.",
    );
  return [box[0] * size.width, box[1] * size.height, box[2] * size.width, box[3] * size.height];
}

function statedSize({ img_size }: Row): Size | undefined {
  return img_size && { width: img_size[0], height: img_size[1] };
}

function imageName({ img_filename, file_name, image }: Row): string | undefined {
  return img_filename ?? file_name ?? (typeof image === "string" ? image : image?.path);
}

function screenshotOf(
  row: Row,
  place: string,
  screenshots: Screenshots,
): Promise<Screenshot | undefined> {
  const bytes = typeof row.image === "object" ? row.image.bytes : undefined;
  return screenshots.from(bytes ?? imageName(row), place);
}
