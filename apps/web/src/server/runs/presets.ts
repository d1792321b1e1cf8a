import { existsSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { recipeNames } from "@tandem/core/experiments";
import { parseDocument } from "yaml";
import { z } from "zod";

export const presetSchema = z.object({
  name: z.string().describe("Its path under examples/."),
  recipe: z.enum(recipeNames),
  description: z.string().describe("The comment at its top."),
  yaml: z.string(),
});
export type Preset = z.infer<typeof presetSchema>;

/** A built app has no path to its sources, but it runs somewhere inside the checkout. */
function examplesFolder(from = process.cwd()): string {
  const folder = join(/* turbopackIgnore: true */ from, "examples");
  if (existsSync(folder)) return folder;
  if (dirname(from) === from) throw new Error("The checkout has no examples folder");
  return examplesFolder(dirname(from));
}

function presetOf(path: string, yaml: string): Preset[] {
  // Suites and other YAML lie there too.
  const recipe = recipeNames.find((name) => name === parseDocument(yaml).get("recipe"));
  const [comment = ""] = yaml.match(/^(#.*\n)*/) ?? [];
  const description = comment.replace(/^#/gm, "").replace(/\s+/g, " ").trim();
  return recipe ? [{ name: path.replace(/\.yaml$/, ""), recipe, description, yaml }] : [];
}

/** The experiments under examples/, by name. */
export async function listPresets(): Promise<Preset[]> {
  const folder = examplesFolder();
  const paths = (await readdir(folder, { recursive: true })).filter((path) =>
    path.endsWith(".yaml"),
  );
  const found = await Promise.all(
    paths.map(async (path) =>
      presetOf(path, await readFile(join(/* turbopackIgnore: true */ folder, path), "utf8")),
    ),
  );
  return found.flat().sort((a, b) => a.name.localeCompare(b.name));
}
