import type { AssetKind } from "@tandem/db";
import type { Answer, Api } from "#server/api/root.ts";
import { assetKinds } from "#server/assets/kinds.ts";
import { apiClient } from "#ui/api-client.ts";
import { useAnswer } from "#ui/use-answer.ts";

/** What a page shows, as far as renaming, archiving and deleting it go. */
export interface ShownAsset {
  kind: AssetKind;
  name: string;
  archived: boolean;
  /** Means it with all of its versions. By default, its name. */
  reference?: string;
  /** Means only the version shown. Left out where the name has no other. */
  version?: string;
  /** Where to go once it is deleted, if this page goes with it. */
  list?: string;
}

export type Dependants = Answer<Api["assets"][AssetKind]["dependants"]>;

export function targetOf({ kind, name, reference = name }: ShownAsset): Record<string, string> {
  return { [assetKinds[kind].parameter]: reference };
}

export function useDependants(asset: ShownAsset): ReturnType<typeof useAnswer<Dependants>> {
  const target = targetOf(asset);
  return useAnswer(JSON.stringify(target), () =>
    apiClient.assets[asset.kind].dependants.query(target),
  );
}
