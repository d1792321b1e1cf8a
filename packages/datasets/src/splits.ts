import { posix } from "node:path";
import { InputError } from "@tandem/core/common";
import type { Step } from "@tandem/core/gui";
import { z } from "zod";
import { parseFields } from "./files/parse-fields.ts";
import { firstRecord } from "./files/records.ts";
import type { FileTree, TreeFile } from "./files/tree.ts";
import type { FileContext, Format, SplitListName } from "./format.ts";

const splitSpellings = new Map([
  ["train", "train"],
  ["training", "train"],
  ["validation", "validation"],
  ["valid", "validation"],
  ["val", "validation"],
  ["dev", "validation"],
  ["test", "test"],
  ["test_task", "test_task"],
  ["test_website", "test_website"],
  ["test_domain", "test_domain"],
]);
const SPLIT_WORD =
  /(?<![a-z])(test[_-](task|website|domain)|test|train(ing)?|val(id(ation)?)?)(?![a-z])/g;

function knownSplit(name: string): string | undefined {
  return splitSpellings.get(name.trim().toLowerCase().replace("-", "_"));
}

function canonicalSplit(name: string): string {
  return knownSplit(name) ?? name.trim();
}

/** A word in the file's name, or the whole name of a folder: `my-test-runs/` is no split. */
export function splitOfPath([fileName = "", ...folders]: readonly string[]): string | undefined {
  const words = new Set(fileName.toLowerCase().match(SPLIT_WORD)?.map(knownSplit));
  const [word] = words;
  return words.size === 1 ? word : folders.map(knownSplit).find(Boolean);
}

interface EpisodeGroups {
  file: TreeFile;
  tags: SplitListName["tags"];
  groupsOf: Map<string, string[]>;
}

const groupsSchema = z.record(z.string(), z.array(z.string()));

/** The lists of episodes that lie beside a dataset's files. */
export class SplitLists {
  private readonly loaded = new Map<string, EpisodeGroups>();

  constructor(
    private readonly tree: FileTree,
    private readonly format: Format,
  ) {}

  /** Gives a function that adds a step's split and the tags that go with it. */
  async labeller(
    dataPath: string,
    context: FileContext,
  ): Promise<(step: Step, place: string) => Step> {
    const splits = await this.nearest(dataPath, this.format.splitLists ?? []);
    const subsplits = await this.nearest(dataPath, this.format.subsplitLists ?? []);
    const splitByName = splitOfPath(context.pathNames);

    return (step, place) => {
      const [listed, second] = splits?.groupsOf.get(step.episode) ?? [];
      if (splits && second) {
        throw InputError.at(
          splits.file.name,
          `episode ${step.episode} is in both ${listed} and ${second}.`,
        );
      }
      if (splits && !listed) context.warn(`Steps that ${splits.file.path} does not list`, place);
      const split = step.split?.trim() || listed || splitByName;
      if (split) step.split = canonicalSplit(split);
      if (!step.split) delete step.split;
      if (listed && splits?.tags) step.tags = { ...step.tags, ...splits.tags };
      for (const group of subsplits?.groupsOf.get(step.episode) ?? []) {
        step.tags = { ...step.tags, [group]: "yes" };
      }
      return step;
    };
  }

  private async nearest(
    dataPath: string,
    names: readonly SplitListName[],
  ): Promise<EpisodeGroups | undefined> {
    for (let folder = posix.dirname(dataPath); ; folder = posix.dirname(folder)) {
      for (const { file: name, tags } of names) {
        const file =
          (await this.tree.find(posix.join(folder, name))) ??
          (await this.tree.find(posix.join(folder, "splits", name)));
        if (!file) continue;
        const groups = this.loaded.get(file.path) ?? {
          file,
          tags,
          groupsOf: await readGroups(file),
        };
        this.loaded.set(file.path, groups);
        return groups;
      }
      if (folder === ".") return undefined;
    }
  }
}

async function readGroups(file: TreeFile): Promise<Map<string, string[]>> {
  const groups = parseFields(groupsSchema, (await firstRecord(file))?.fields, file.name);
  const groupsOf = new Map<string, string[]>();
  for (const [group, ids] of Object.entries(groups)) {
    // GUI-Odyssey lists file names.
    for (const episode of new Set(ids.map((id) => id.replace(/\.json$/, "")))) {
      groupsOf.set(episode, [...(groupsOf.get(episode) ?? []), group]);
    }
  }
  return groupsOf;
}
