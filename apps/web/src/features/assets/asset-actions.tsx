import type { ComponentProps, ReactNode } from "react";
import { assetKinds } from "#server/assets/kinds.ts";
import { may } from "#server/auth/rights.ts";
import { pageApi } from "#server/page-api.ts";
import { AssetButtons } from "./asset-buttons.tsx";

/** Rename, Archive and Delete. Hidden from those who may not. */
export async function AssetActions(asset: ComponentProps<typeof AssetButtons>): Promise<ReactNode> {
  const { caller } = await pageApi();
  return may(caller.role, assetKinds[asset.kind].right) && <AssetButtons {...asset} />;
}
