import { writeYaml } from "@tandem/core/common";
import { useEffect, useState } from "react";
import { z } from "zod";
import { rememberInAddress } from "#ui/address.ts";
import { DRAFT_KEY, draftFromYaml, type LaunchSettings } from "./draft.ts";

const UNSENT = "launch unsent";

const settingsSchema = z.record(z.string(), z.unknown());
const stateSchema = z.object({
  settings: settingsSchema,
  /** As it was typed. While it cannot be read, `settings` are the last that could. */
  yaml: z.string(),
  /** By recipe, what was set before another was chosen. */
  shelved: z.record(z.string(), settingsSchema),
});
type State = z.infer<typeof stateSchema>;

interface Draft extends Omit<State, "shelved"> {
  yamlError?: string;
  /** Changes when the settings change by other means than a field, which keeps its half-typed text. */
  edition: number;
  /** The address of a draft that was left without launching, until this one is edited. */
  unsent: string | null;
  edit(settings: LaunchSettings): void;
  editYaml(text: string): void;
  /** `shared` are the settings that mean the same in the recipe, if it is chosen for the first time. */
  chooseRecipe(recipe: string, shared: readonly string[]): void;
  markSent(): void;
}

const draftId = (): string | null => new URLSearchParams(location.search).get(DRAFT_KEY);

/** The form and the YAML are two editors of one draft, which lasts as long as the browser's tab. */
export function useDraft(start: LaunchSettings): Draft {
  const [state, setState] = useState<State>({
    settings: start,
    yaml: writeYaml(start),
    shelved: {},
  });
  const [edition, setEdition] = useState(0);
  const [unsent, setUnsent] = useState<string | null>(null);

  useEffect(() => {
    const stored = stateSchema.safeParse(
      JSON.parse(sessionStorage.getItem(`launch ${draftId()}`) ?? "null"),
    );
    if (!stored.success) return setUnsent(sessionStorage.getItem(UNSENT));
    setState(stored.data);
    setEdition((last) => last + 1);
  }, []);

  function keep(changes: Partial<State>): void {
    const next = { ...state, ...changes };
    setState(next);
    setUnsent(null);
    if (draftId() === null) rememberInAddress(DRAFT_KEY, Date.now().toString(36));
    sessionStorage.setItem(`launch ${draftId()}`, JSON.stringify(next));
    sessionStorage.setItem(UNSENT, location.pathname + location.search);
  }

  const reading = draftFromYaml(state.yaml);
  return {
    ...state,
    yamlError: "error" in reading ? reading.error : undefined,
    edition,
    unsent,
    edit: (settings) => keep({ settings, yaml: writeYaml(settings) }),
    editYaml(yaml) {
      const read = draftFromYaml(yaml);
      keep("draft" in read ? { yaml, settings: read.draft } : { yaml });
      setEdition(edition + 1);
    },
    chooseRecipe(recipe, shared) {
      const { settings: before, shelved } = state;
      const { name, runTags, note } = before;
      const carried = Object.fromEntries(shared.map((key) => [key, before[key]]));
      const { name: _, recipe: __, ...own } = shelved[recipe] ?? carried;
      const settings = { name, recipe, ...own, runTags, note };
      rememberInAddress("recipe", recipe);
      keep({
        settings,
        yaml: writeYaml(settings),
        shelved: { ...shelved, [String(before.recipe)]: before },
      });
      setEdition(edition + 1);
    },
    markSent: () => sessionStorage.removeItem(UNSENT),
  };
}
