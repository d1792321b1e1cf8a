import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { readYaml } from "../../common/index.ts";
import { parseExperiment } from "./recipes.ts";

const folder = fileURLToPath(new URL("../../../../../examples/", import.meta.url));

const files = ["", "paper/", "apps/"].flatMap((part) =>
  readdirSync(folder + part).map((file) => part + file),
);

it.each(files.filter((file) => file.endsWith(".yaml")))(
  "reads the example %s, which is named after its file",
  (file) => {
    const document = readYaml(readFileSync(folder + file, "utf8"), file);
    expect([file.split("/").at(-1), file.replace("/", "-")]).toContain(
      `${parseExperiment(document).name}.yaml`,
    );
  },
);
