import { z } from "zod";
import { hubNameSchema, innerPathSchema, uploadIdSchema } from "../upload.ts";
import { defineRecipe } from "./recipe.ts";

export const importSettingsSchema = z.strictObject({
  /** Names the folder that holds its files until it ends. */
  workspace: z.uuid(),
  /** The upload that its files came from, or else the dataset to download. */
  upload: uploadIdSchema.optional(),
  hub: hubNameSchema.optional(),
  /** The file or folder to read, among its files. Without one, all of them. */
  entry: innerPathSchema.optional(),
  format: z.string().optional(),
  /** Set when nobody chose the name: the dataset gets this one, with a number if it is taken. */
  defaultName: z.string().optional(),
});
export type ImportSettings = z.infer<typeof importSettingsSchema>;

export const importRecipe = defineRecipe({
  summary: "Read a dataset into the lab, and give it the run's name.",
  settings: importSettingsSchema,
  references: () => ({}),
  async run(lab, { workspace, hub, entry, format }) {
    if (hub) await lab.download(`Download ${hub}`, { workspace, hub, entry });
    const name = lab.experimentName;
    const imported = await lab.importDataset(`Import ${name}`, { workspace, entry, format });
    for (const warning of imported.warnings) await lab.warn(warning);
    await lab.nameDataset(imported.dataset, name);
    return { agent: null, metrics: {} };
  },
});
