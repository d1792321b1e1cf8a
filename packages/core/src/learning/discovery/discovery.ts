import { z } from "zod";
import { changeSchema, ownSuiteSchema, taskSchema } from "../../environments/index.ts";
import { appMapSchema, withOnly } from "./map.ts";

/** How a skill was first done, for a person to read. */
export const accountSchema = z.object({
  id: z.string(),
  /** The place on the map of the page where it is done. */
  screen: z.int(),
  steps: z.array(z.string()),
  changes: z.array(changeSchema.pick({ kind: true, path: true, title: true, fields: true })),
  /** What the page sent, where the state is not read. */
  writes: z.array(z.string()),
});
export type Account = z.infer<typeof accountSchema>;

/** A task that still lacks its name and wordings, which follow from its skill's name. */
const draftSchema = z.object({
  skill: z.string(),
  task: taskSchema.pick({ values: true, check: true, mayChange: true, solution: true }),
  /** The placeholder that names its record. */
  record: z.string().optional(),
  /** Its other placeholders, with the names of their fields. An option has none. */
  entries: z.array(z.object({ placeholder: z.string(), field: z.string() })),
  /** An endpoint's. */
  wordings: z.array(z.string()),
});
export type TaskDraft = z.infer<typeof draftSchema>;

/** All that exploring an app yields. */
export const discoverySchema = z.object({
  map: appMapSchema,
  accounts: z.array(accountSchema),
  /** Those whose solutions passed. */
  drafts: z.array(draftSchema),
  /** What they take from the suite that named the app. */
  setting: ownSuiteSchema.pick({
    site: true,
    reset: true,
    state: true,
    forbidden: true,
    files: true,
  }),
});
export type Discovery = z.infer<typeof discoverySchema>;

export interface MapEdits {
  /** New names, by the skills' ids. */
  rename: Record<string, string>;
  drop: string[];
}

export function edited(discovery: Discovery, { rename, drop }: MapEdits): Discovery {
  const { map, accounts, drafts } = discovery;
  const isKept = (id: string): boolean => !drop.includes(id);
  const skills = map.skills
    .filter(({ id }) => isKept(id))
    .map((skill) => ({ ...skill, name: rename[skill.id] ?? skill.name }));
  return {
    ...discovery,
    map: withOnly(map, skills),
    accounts: accounts.filter(({ id }) => isKept(id)),
    drafts: drafts.filter(({ skill }) => isKept(skill)),
  };
}
