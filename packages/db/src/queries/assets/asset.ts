import { InputError } from "@tandem/core/common";
import type { Author } from "../../schema/columns.ts";
import type { VersionedKind } from "../../schema/names.ts";
import type { Database } from "../../store.ts";
import { forgetName, recordRename, setNameArchived } from "../names/name-states.ts";
import { listVersions } from "../names/versions.ts";

export const dependantKinds = ["run", "agent", "task", "episode"] as const;

/** Something that would break without an asset. */
export interface Dependant {
  kind: (typeof dependantKinds)[number];
  id: string;
  name: string;
}

/** What deleting an asset takes. */
export interface Removal {
  /** While there is one, it cannot be deleted. */
  dependants: Dependant[];
  /** What goes with it, in words. */
  removes: string[];
  carryOut(): Promise<void>;
}

/** A dataset, suite, endpoint, model, agent or submission, as a reference means it. */
export interface Asset {
  name: string;
  /** Set if the name is one member's. */
  holder?: Author;
  /** All of its versions. Throws `InputError`. */
  rename(to: string): Promise<void>;
  setArchived(archived: boolean): Promise<void>;
  /** Of the one version that the reference means, or for a name, of all. */
  planRemoval(): Promise<Removal>;
}

export type AssetFinder = (db: Database, reference: string) => Promise<Asset | undefined>;

/** A line of `removes`, or none for a count of 0. */
export const some = (count: number, noun: string, rest = ""): string[] =>
  count === 0 ? [] : [`${count} ${noun}${count === 1 ? "" : "s"}${rest}`];

/** Adds what all versioned kinds share to what one kind does to its own tables. */
export function versionedAsset(
  db: Database,
  kind: VersionedKind,
  { name, rename, planRemoval }: Omit<Asset, "setArchived">,
): Asset {
  const exists = async (each: string): Promise<boolean> =>
    (await listVersions(db, kind, { names: [each] })).length > 0;
  return {
    name,
    setArchived: (archived) => setNameArchived(db, kind, name, archived),
    async rename(to) {
      if (await exists(to)) {
        throw InputError.at("to", `another ${kind} has this name, archived or not.`);
      }
      await rename(to);
      await recordRename(db, kind, name, to);
    },
    async planRemoval() {
      const removal = await planRemoval();
      async function carryOut(): Promise<void> {
        await removal.carryOut();
        if (!(await exists(name))) await forgetName(db, kind, name);
      }
      return { ...removal, carryOut };
    },
  };
}
