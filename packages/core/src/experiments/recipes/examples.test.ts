import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { readDocument } from "@tandem/datasets";
import { expect, it } from "vitest";
import { parseExperiment } from "./recipes.ts";

const folder = fileURLToPath(new URL("../../../../../examples/", import.meta.url));

const files = [
  ...readdirSync(folder),
  ...readdirSync(`${folder}paper`).map((file) => `paper/${file}`),
];

it.each(files.filter((file) => file.endsWith(".yaml")))(
  "reads the example %s, which is named after its file",
  async (file) => {
    expect(`${parseExperiment(await readDocument(folder + file)).name}.yaml`).toBe(
      file.split("/").at(-1),
    );
  },
);
