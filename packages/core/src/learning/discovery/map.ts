import { z } from "zod";
import { locatorSchema } from "./locator.ts";

const texts = z.array(z.string());

const fieldSchema = z.object({
  /** A `picker` opens a menu of options, and a `toggle` is anything else that takes a click. */
  kind: z.enum(["text", "list", "picker", "toggle"]),
  target: locatorSchema,
  /** What it held. */
  value: z.string(),
  /** A text that it took. */
  example: z.string().optional(),
  /** A picker that opens as it is typed into. */
  isTyped: z.boolean().optional(),
  /** The field in a picker's menu that brings up further options. */
  search: locatorSchema.optional(),
  /** The button that takes a list's selection across to another list. */
  mover: locatorSchema.optional(),
  isOn: z.boolean().optional(),
  options: z.array(z.object({ name: z.string(), target: locatorSchema.optional() })),
});
export type MapField = z.infer<typeof fieldSchema>;

/** A control that leads to another screen, or that carries out a skill. */
const linkSchema = z.object({
  type: z.enum(["click", "select", "key"]),
  target: locatorSchema,
  /** The option to choose, or the key to press after its form is filled in. */
  text: z.string().optional(),
  /** Shared by the like links of a list or a menu. */
  family: z.int(),
  isRecord: z.boolean(),
  /** The heading that it comes under. */
  section: z.string(),
  /** The words in its row's classes that most rows lack, such as "unread". */
  marks: texts,
  /** The state of a switch. */
  isOn: z.boolean().optional(),
  /** The form that it sends, and whether it does nothing unless something is entered. */
  form: z.object({ index: z.int(), needsInput: z.boolean() }).optional(),
  to: z.int().optional(),
  /** Going there changes data, as opening a message marks it as read. */
  writesOnTheWay: z.boolean().optional(),
  skill: z.string().optional(),
});
export type MapLink = z.infer<typeof linkSchema>;

/** A page, a dialog or an open menu. */
const screenSchema = z.object({
  title: z.string(),
  path: z.string(),
  /** What a dialog says. */
  prose: texts,
  /** It was seen with one record, and stands for the screens of the others. */
  isOfRecord: z.boolean(),
  /** The field that narrows its list. */
  search: locatorSchema.optional(),
  links: z.array(linkSchema),
});
export type MapScreen = z.infer<typeof screenSchema>;

const skillSchema = z.object({
  id: z.string(),
  name: z.string(),
  kind: z.enum(["create", "delete", "change"]),
  /** What it acts on, as the app's data or addresses call it. */
  subject: z.string(),
  /** The words of the fields that it changes, and of what the page then says. */
  words: texts,
  /** Further ways to ask for it, by a member or an endpoint. */
  wordings: texts,
  /** Equal for skills that have the same effect. */
  result: z.string(),
  /** It saves a record's form, and does no more. */
  edits: z.boolean().optional(),
  /** It changes many records at once. */
  isBulk: z.boolean(),
});
export type MapSkill = z.infer<typeof skillSchema>;

/** What exploring found out about an app. It holds what screens showed, and of the state its fields' names and statuses. */
export const appMapSchema = z.object({
  /** The address of the first screen. */
  start: z.string(),
  screens: z.array(screenSchema),
  forms: z.array(z.array(fieldSchema)),
  skills: z.array(skillSchema),
});
export type AppMap = z.infer<typeof appMapSchema>;

/** Only these skills, and the links that lead to them. Every screen keeps its number. */
export function withOnly(map: AppMap, skills: readonly MapSkill[]): AppMap {
  const ids = new Set(skills.map(({ id }) => id));
  const useful = new Set<number>();
  const leads = ({ skill, to }: MapLink): boolean =>
    to === undefined ? ids.has(skill ?? "") : useful.has(to);
  for (let size = -1; size !== useful.size; ) {
    size = useful.size;
    for (const [index, { links }] of map.screens.entries())
      if (links.some(leads)) useful.add(index);
  }
  const screens = map.screens.map((screen) => ({ ...screen, links: screen.links.filter(leads) }));
  return { ...map, screens, skills: [...skills] };
}
