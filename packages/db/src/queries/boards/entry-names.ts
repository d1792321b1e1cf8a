import { InputError } from "@tandem/core/common";
import { type ScoreSettings, scoreSettingsSchema } from "@tandem/core/experiments";
import { and, eq, isNull } from "drizzle-orm";
import type { Author } from "../../schema/columns.ts";
import { experiments } from "../../schema/experiments.ts";
import { results } from "../../schema/results.ts";
import type { Database } from "../../store.ts";
import { describeAuthor, mayBeOwnedBy } from "../accounts/authors.ts";
import { freeName, stemOf } from "../names/free-name.ts";
import { startsWith } from "../names/versions.ts";
import { isUnfinished } from "../runs/experiments.ts";

// On a dataset, the name of submitted predictions belongs to the member who first used it.

/** What tells a dataset's boards apart. */
interface BoardRules {
  split: string;
  level: string;
  protocol: string;
  screenRule?: string | null;
}

interface NameUse {
  name: string;
  author: Author;
  rules: BoardRules;
  predictions: string | null;
}

const sameBoard = (a: BoardRules, b: BoardRules): boolean =>
  a.split === b.split &&
  a.level === b.level &&
  a.protocol === b.protocol &&
  (a.screenRule ?? null) === (b.screenRule ?? null);

/** Scored or still waiting, under the names that start so. */
async function listUses(db: Database, dataset: string, start: string): Promise<NameUse[]> {
  // In this order, a submission that has just left the first list is in the second.
  const waiting = await db
    .select()
    .from(experiments)
    .where(and(isUnfinished, eq(experiments.recipe, "score"), startsWith(experiments.name, start)));
  const { entrant, board, owner, predictions } = results;
  const scored = await db
    .select({ entrant, board, owner, predictions, sender: experiments.submittedBy })
    .from(results)
    .innerJoin(experiments, eq(experiments.id, results.experimentId))
    .where(and(isNull(results.agentId), startsWith(entrant, start)))
    .orderBy(results.createdAt);
  return [
    ...scored.flatMap(({ entrant: name, board: rules, ...row }) => {
      if (rules.kind !== "dataset" || rules.dataset !== dataset) return [];
      const author = { owner: row.owner, name: row.sender };
      return { name, author, rules, predictions: row.predictions };
    }),
    ...waiting.flatMap((run) => {
      const rules = scoreSettingsSchema.parse(run.settings);
      if (rules.selection.dataset !== dataset || rules.original || rules.agent) return [];
      const author = { owner: run.owner, name: run.submittedBy };
      return { name: run.name, author, rules, predictions: rules.predictions };
    }),
  ];
}

/** Says what a submission under this name replaces, if anything. Throws `InputError` if it is another's. */
export async function checkEntryName(
  db: Database,
  { name, dataset, rules }: { name: string; dataset: string; rules?: BoardRules },
  author: Author,
  field = "name",
): Promise<string | null> {
  const uses = (await listUses(db, dataset, name)).filter((use) => use.name === name);
  const own = uses.filter((use) => use.author.owner === author.owner);
  const another = uses.find((use) => !mayBeOwnedBy(author, use.author.owner));
  if (own.length === 0 && another) {
    const holder = await describeAuthor(db, another.author);
    throw InputError.at(field, `${holder} submits as "${name}" on this dataset. Choose another.`);
  }
  if (!own.some((use) => !rules || sameBoard(use.rules, rules))) return null;
  return `You have already submitted as "${name}". A board shows the newest ranked result under a name, and earlier ones stay with their runs.`;
}

/** A name under which these predictions displace nothing, not even their sender's own. */
export async function freeEntryName(
  db: Database,
  name: string,
  submission: ScoreSettings,
  { owner }: Author,
): Promise<string> {
  const uses = await listUses(db, submission.selection.dataset, stemOf(name));
  const inTheWay = uses.filter(
    (use) =>
      use.author.owner !== owner ||
      (sameBoard(use.rules, submission) && use.predictions !== submission.predictions),
  );
  return freeName(name, (each) => inTheWay.some((use) => use.name === each));
}
